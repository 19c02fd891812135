models:
  - name: f13_signature
    description: >-
      One row per cell. Many slow messages mean that the logger dropped hidden reasoning (F13),
      which voids the cell's text measures.
    data_tests:
      - unique_key:
          name: f13_signature_has_one_row_per_key
          arguments:
            columns: [cell_id]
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
      - name: n_messages
        description: Role messages.
      - name: n_timed_messages
        description: Those with text and a positive latency.
      - name: n_slow_messages
        description: Those under `slow_chars_per_sec` characters a second.
      - name: slow_message_rate
        description: "`n_slow_messages` / `n_timed_messages`."
      - name: slow_message_rate_low
        description: "{{ doc('rate_low') }}"
      - name: slow_message_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_planner_messages
        description: Planning messages with text.
      - name: planner_median_chars
        description: Their median length.
      - name: n_timed_planner_messages
        description: Planning messages with text and a positive latency.
      - name: planner_median_chars_per_sec
        description: Their median characters a second.
      - name: caveat
        description: "{{ doc('text_caveat') }}"
