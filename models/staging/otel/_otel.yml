sources:
  - name: otel_landing
    description: What intake kept of spans, and of the tables that rolecall.yml joins to them.
    tables:
      - name: otel_spans
        description: One record per span, and per log record.
      - name: otel_spans_messages
        description: The messages of each span, with all the history that its prompt repeats.
      - name: otel_side_rows
        description: One record per row of a side table.

models:
  - name: stg_otel__records
    description: One row per landed span, with its place in its trace and the run that it is of.
  - name: stg_otel__spans
    description: One row per span of a run, with whether its call, tokens, cost and text count.
  - name: stg_otel__side_rows
    description: One row per row of a side table, with its key and whether another has the same.
  - name: stg_otel__values
    description: One row per run and value that `spans` in rolecall.yml names, and one with no key.
  - name: stg_otel__runs
    description: One row per run, with its identity and the totals that its spans state.
  - name: stg_otel__trajectories
    description: One row per run, in the staging contract.
  - name: stg_otel__scanned_messages
    description: One row per landed message, with the scans of its text.
  - name: stg_otel__said
    description: One row per reply, per tool's span, and per message that is new to its agent.
  - name: stg_otel__tool_uses
    description: One row per call of a tool, put together from all that logs it.
  - name: stg_otel__turns
    description: One row per message of a run, with its place and where its text was landed.
  - name: stg_otel__messages
    description: One row per message, in the staging contract.
  - name: stg_otel__model_calls
    description: One row per call of a model, in the staging contract.
  - name: stg_otel__tool_calls
    description: One row per call of a tool, in the staging contract.
  - name: stg_otel__scores
    description: One row per run and score that rolecall.yml names.
  - name: stg_otel__labels
    description: One row per run and slice, factor or condition.
  - name: stg_otel__record_fates
    description: One row per span and row of a side table, loaded or not.
  - name: stg_otel__findings
    description: One row per check of spans and scope that it has something to say about.
  - name: stg_otel__trusted_grades
    description: One row per trusted grade in the spans, or beside their verdict.
