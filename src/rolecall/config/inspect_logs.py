"""How Inspect AI logs become cells."""

from rolecall.config.base import Section


class InspectOptions(Section):
    pass
