{#
Store each file of functions/ as a DuckDB macro. A file is one query with no `from`:

    select
        <expression> as <step>,     (any number; each may use the arguments and earlier steps)
        <expression> as <result>
    where <the arguments are valid>

It is not stored as a subquery. DuckDB pastes a macro's arguments into its body, where a name of
the body can capture a caller's column. Instead the arguments, as doubles, become the fields of a
struct, `known`, in a list of one. The `where` filters that list, so invalid arguments give null
and reach no step, and each step adds a field. The lambdas are chained because DuckDB 2.0 takes
twice as long to plan for each one that is nested.

Rules for a body:
- `as <name>,` at the end of a line ends a step, so cast with `::`.
- The name of an argument or step is used for nothing else, except alone in quotes.
- Read a struct as `item['field']`: `item.field` would prefer a caller's table called `item`.
- Write `case`, not `if()`, which DuckDB 1.5 cannot read from a macro that 2.0 stored.
- A `list_reduce` lambda may use an argument or step only if every row's list is equally long.
  sqlfluff cannot parse a lambda of two parameters, so mark the call `noqa: PRS`.
- Share code through macros/statistics/, not `function()`. One stored macro cannot find another
  in an attached file without naming the catalog, and that name changes with the file's.

A function whose `meta` says `returns_table` is any query, and is stored as it is written.

The first two macros replace dbt's own by name. dbt would not dispatch to a package's `duckdb__`
macros unless the project that installs it asked.
#}
-- noqa: disable=LT02
{% macro scalar_function_create_replace_signature_sql(target_relation) %}
    create or replace macro {{ target_relation.render() }}(
        {{ model.arguments | map(attribute='name') | join(', ') }}
    ) as
{% endmacro %}


{% macro scalar_function_body_sql() %}
    {% if model.config.meta.get('returns_table') %}
        table ({{ model.compiled_code }}
        );
    {% else %}
        {{ chained_steps(model.arguments | map(attribute='name') | list) }};
    {% endif %}

    comment on macro {{ 'table' if model.config.meta.get('returns_table') }}
    {{ this.render() }} is '{{ model.description | trim | replace("'", "''") }}'
{% endmacro %}


{% macro chained_steps(arguments) %}
    {% set re = modules.re %}
    {% set code = re.sub('--.*', '', model.compiled_code) %}
    {% set query = re.fullmatch('(?s)\\s*select\\s(.*) as \\w+\\s+where\\s(.*)', code) %}
    {% if not query or model.depends_on.nodes %}
        {% set rule = ' must read `select ... as result where ...` and use no other node' %}
        {{ exceptions.raise_compiler_error(model.name ~ rule) }}
    {% endif %}

    {% set step_end = ' as (\\w+), *\\n' %}
    {% set steps = re.findall(step_end, query.group(1)) %}
    {% set expressions = re.split(step_end, query.group(1))[::2] %}
    {% set known_name = "(?<!')\\b(" ~ (arguments + steps) | join('|') ~ ")\\b(?!')" %}
    {% set field = "known['\\1']" %}

    {{ 'list_transform(' * (steps | length + 1) }}
    list_filter(
        [{ {% for name in arguments %}'{{ name }}': {{ name }}::double, {% endfor %} }],
        lambda known:
        isfinite({{ re.sub(known_name, field, arguments | join(' + ')) }})
        and ({{ re.sub(known_name, field, query.group(2)) }})
    ),
    {% for name in steps %}
        lambda known: struct_insert(
            known, "{{ name }}" := {{ re.sub(known_name, field, expressions[loop.index0]) }}
        )),
    {% endfor %}
    lambda known:
    ({{ re.sub(known_name, field, expressions[-1]) }})::{{ model.returns.data_type }})[1]
{% endmacro %}
