models:
  - name: answer_changes
    description: >-
      One row per cell and agent, on how its answers moved from round to round. Runs without gold
      are left out.
    data_tests:
      - unique_key:
          name: answer_changes_has_one_row_per_key
          arguments:
            columns: [cell_id, agent]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: agent
        description: Who answered.
      - name: n_answers
        description: Its answers in all rounds, parsed or not.
      - name: n_unparsed
        description: Those that could not be parsed.
      - name: n_right
        description: Those that are right.
      - name: n_steps
        description: Steps from one round to the next with both answers parsed.
      - name: n_changes
        description: Steps in which the answer changed.
      - name: n_right_to_wrong
        description: Changes away from the right answer.
      - name: n_wrong_to_right
        description: Changes to the right answer.
      - name: n_yields
        description: Changes to an answer that another agent held in the round before.
