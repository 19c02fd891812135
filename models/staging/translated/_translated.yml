sources:
  - name: translated
    description: >-
      What the translations of tools' logs landed. `formats/shared/translation.py` describes the
      fields. Runs, messages and calls have the keys that mapped logs have.
    tables:
      - name: translated_records
        description: One outline per record of a tool's file.
      - name: translated_records_messages
        description: The messages of each record.
      - name: translated_records_model_calls
        description: The calls of models that each record logs.
      - name: translated_records_tool_calls
        description: The calls of tools in each record's messages, each with its result.
      - name: translated_launches
        description: One record per start of a tool, with its settings, plans and headlines.
      - name: translated_runs
        description: One record per run, with the records that it was put together from.
      - name: translated_labels
        description: A run's own labels. This and the next three are read by the macro `run_items`.
      - name: translated_verdicts
        description: Its grader's verdicts.
      - name: translated_trusted_grades
        description: Its trusted grades.
      - name: translated_turns
        description: Its messages, each with where its text landed.
      - name: translated_notes
        description: One record per thing that a tool's files lack or leave unclear.

models:
  - name: stg_translated__logged
    description: One row per run as its format gives it, typed.
  - name: stg_translated__launches
    description: >-
      One row per launch, with its collection, benchmark and actor, and any arm that rolecall.yml
      gives it.
  - name: stg_translated__settings
    description: >-
      One row per launch and setting, with the `difference` that it adds to the arm's name and the
      kind of label that it is. One that varies for an actor is a factor.
  - name: stg_translated__evaluator_calls
    description: One row per logged verdict, in the staging contract.
  - name: stg_translated__trusted_grades
    description: One row per trusted grade in a tool's files, or beside their verdict.
  - name: stg_translated__setups
    description: >-
      One row per launch, with its arm and its labels. Launches with one set-up share an arm, unless
      nothing at all tells them apart: then they may differ in code or weights.
  - name: stg_translated__runs
    description: One row per logged run, with its identity, or the reason to set it aside.
  - name: stg_translated__parts
    description: One row per record of a run, with where its messages and calls start in the run's.
  - name: stg_translated__ranked_scores
    description: >-
      One row per run and score. A format says which score decides the pass, or gives each a `kind`
      and leaves the choice to this model. A `reward` can decide if it is at most 1, a `metric`
      if it is always 0 or 1, and a `measure` never.
  - name: stg_translated__scores
    description: The same, in the staging contract.
  - name: stg_translated__trajectories
    description: One row per run, in the staging contract.
  - name: stg_translated__scanned_messages
    description: One row per landed message, with the scans of its text.
  - name: stg_translated__parsed_model_calls
    description: One row per landed call of a model, typed.
  - name: stg_translated__parsed_tool_calls
    description: One row per landed call of a tool, typed.
  - name: stg_translated__messages
    description: One row per message of a run, in the staging contract.
  - name: stg_translated__model_calls
    description: One row per call of a model in a run.
  - name: stg_translated__tool_calls
    description: One row per call of a tool in a run.
  - name: stg_translated__labels
    description: One row per run and slice, factor or condition.
  - name: stg_translated__record_fates
    description: One row per record, loaded or not.
  - name: stg_translated__planned_cells
    description: One row per cell and file that plans runs of it.
  - name: stg_translated__headlines
    description: One row per figure that a tool states for a launch.
  - name: stg_translated__findings
    description: One row per scope and check of the tools' files.
  - name: stg_translated__pass_findings
    description: One row per cell whose pass was chosen among scores, or could not be.
