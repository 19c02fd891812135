models:
  - name: findings
    description: >-
      One row per check and scope, worst first. A finding reports a weakness of the experiment and
      does not stop the build. A part of the scope that does not apply is null. Warnings with one cause
      are one finding, with the scope and words of the first; `finding_cells` has them all.
    data_tests:
      - unique_key:
          name: findings_has_one_row_per_key
          arguments:
            columns: [finding_order]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: vs_actor_model
        description: The actor of Y, only when it differs from that of X.
      - name: check_name
        description: The check, or a data test that is waived.
      - name: status
        description: >-
          `fail`, `warn`, `waived`, `not_checkable` or `ok`. A check that lacks its input is
          `not_checkable`, which is not a pass.
      - name: message
        description: The summary, the detail and the advice, as one text.
      - name: waiver_reason
        description: The reason given in `rolecall.yml`, if the status is `waived`.
      - name: is_data_test
        description: Whether the row stands for a waived data test.
      - name: question
        description: >-
          What the check asks. Null for a check that `reference.audit_checks` does not list.
      - name: finding_order
        description: The place of the row in a list that starts with the worst.
      - name: kind
        description: >-
          What the check is about: `fairness`, `grading`, `evidence`, `configuration`,
          `missing_runs`, `records`, `no_accuracy`, `pairing`, `sources`, `power`, `omission` (what
          the audit did not see), or `own` for a check of your dbt project.
      - name: summary
        description: The facts, with their counts.
      - name: detail
        config: {meta: {free_text: true}}
        description: More facts, and what they put at risk.
      - name: advice
        description: What to do, if anything.
      - name: cell_ids
        description: The cells that it touches. Empty if it bears on no result.
      - name: is_echo
        description: Whether another finding on this cell says the same, and names the cause.
      - name: is_applicable
        description: False if nothing in the logs is of a kind that the check could look at.
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
