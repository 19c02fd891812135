models:
  - name: handoffs
    description: >-
      One row per cell and ordered pair of agents. A hand-off is two consecutive messages, among
      those that have an agent, from different agents. Agents that answer side by side have none.
    data_tests:
      - unique_key:
          name: handoffs_has_one_row_per_key
          arguments:
            columns: [cell_id, from_agent, to_agent]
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
      - name: from_agent
        description: The agent that spoke first.
      - name: to_agent
        description: The agent that spoke next.
      - name: n_handoffs
        description: How often that happened.
      - name: n_runs
        description: Runs in which it happened.
