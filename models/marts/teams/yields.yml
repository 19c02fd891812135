models:
  - name: yields
    description: >-
      One row per cell and ordered pair of agents, on who took whose answer. A yield counts for each
      agent that held the answer. Runs without gold are left out.
    data_tests:
      - unique_key:
          name: yields_has_one_row_per_key
          arguments:
            columns: [cell_id, agent, to_agent]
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
        description: The agent that changed its answer.
      - name: to_agent
        description: An agent that held the new answer in the round before.
      - name: n_yields
        description: How often that happened.
      - name: n_right_to_wrong
        description: The yields that gave up the right answer.
      - name: n_wrong_to_right
        description: The yields that took the right answer.
