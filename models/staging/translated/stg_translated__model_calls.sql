{{ config(materialized='ephemeral') }}

select * exclude (is_total)
from ({{ calls_of_runs(
    'model_calls', ref('stg_translated__parsed_model_calls'), ref('stg_translated__parts')
) }})
where is_total is null

union all by name

{% set counts = [
    'input_tokens', 'cached_input_tokens', 'cache_write_tokens', 'output_tokens',
    'reasoning_tokens', 'total_tokens',
] %}

select
    * exclude (item_index) replace (
        {% for name in counts %}
            {{ as_integer(name) }} as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    item_index as call_index
from ({{ run_items('model_calls', dict(
    dict.fromkeys(counts + ['cost_usd', 'latency_s'], 'double'), message_index='bigint',
    agent='string', party='string', model='string', has_text='boolean',
)) }})
