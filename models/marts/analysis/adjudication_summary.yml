models:
  - name: adjudication_summary
    description: >-
      One row per actor and arm, and per arm over all actors, with the model judge's verdicts on
      division of labour.
    data_tests:
      - unique_key:
          name: adjudication_summary_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, actor_model, arm]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: The actor, or null for all actors.
      - name: arm
        description: "{{ doc('arm') }}"
      - name: n_items
        description: Transcripts put to the judge.
      - name: n_adjudicated
        description: Those with a readable vote.
      - name: n_tied
        description: Those whose votes split evenly.
      - name: n_no_division
        description: Those whose majority saw no division of labour.
      - name: no_division_rate
        description: "`n_no_division` / `n_adjudicated`."
      - name: no_division_rate_low
        description: "{{ doc('rate_low') }}"
      - name: no_division_rate_high
        description: "{{ doc('rate_high') }}"
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
      - name: caveat
        description: "{{ doc('text_caveat') }}"
