with prompts as (
    select
        release_root,
        name as file_name,
        unnest(json_keys(text)) as prompt_name,
        text
    from {{ source('roles_release', 'release_texts') }}
    where starts_with(name, 'config/')
),

texts as (
    select
        {% for side, file in [('omnimath', 'prompts'), ('scibench', 'prompts_scibench')] %}
            max(case
                when file_name = 'config/{{ file }}.json'
                    then {{ json_text('text', 'prompt_name') }}
            end) as {{ side }},
        {% endfor %}
        release_root,
        prompt_name
    from prompts
    where not starts_with(prompt_name, '_')
    group by release_root, prompt_name
)

select
    release_root,
    prompt_name,
    {% for side in ['omnimath', 'scibench'] %}
        length({{ side }}) as {{ side }}_chars,
        left(sha256({{ side }}), 12) as {{ side }}_sha256_12,
    {% endfor %}
    omnimath = scibench as is_identical
from texts
where scibench is not null
order by release_root, prompt_name
