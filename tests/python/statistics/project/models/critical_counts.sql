select
    range as discordant,
    {{ mcnemar_critical_count('range') }} as critical
from range(1, 200001)
