models:
  - name: model_calls
    description: >-
      One row per call of a model, however often the log repeats it. Tokens and cost are null where
      they are not logged, or are logged as a 0 that cannot be right.
    data_tests:
      - unique_key:
          name: model_calls_has_one_row_per_key
          arguments:
            columns: [trajectory_id, call_index]
    columns:
      - name: trajectory_id
        data_type: string
        description: "{{ doc('trajectory_id') }}"
        data_tests:
          - relationships:
              arguments: {to: ref('trajectories'), field: trajectory_id}
      - name: collection
        data_type: string
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        data_type: string
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        data_type: string
        description: "{{ doc('actor_model') }}"
      - name: arm
        data_type: string
        description: "{{ doc('arm') }}"
      - name: cell_id
        data_type: string
        description: "{{ doc('cell_id') }}"
      - name: problem_uid
        data_type: string
        description: "{{ doc('problem_uid') }}"
      - name: call_index
        data_type: bigint
        description: The position among the run's model calls, from 0.
      - name: message_index
        data_type: bigint
        description: Its reply in `messages`, if that is logged.
      - name: agent
        data_type: string
        description: Which agent made the call, where logged.
      - name: party
        data_type: string
        description: "Who made it: the `team`, a `judge`, or a simulated `user` or environment."
        data_tests:
          - accepted_values: {arguments: {values: [team, judge, user]}}
      - name: model
        data_type: string
        description: The model that was called, where logged.
      - name: input_tokens
        data_type: bigint
        description: Tokens sent, cached ones included.
      - name: cached_input_tokens
        data_type: bigint
        description: Those of the input that were read from the provider's cache.
      - name: cache_write_tokens
        data_type: bigint
        description: Those of the input that were written to that cache.
      - name: output_tokens
        data_type: bigint
        description: Tokens written, reasoning included.
      - name: reasoning_tokens
        data_type: bigint
        description: Those of the output that were reasoning.
      - name: cost_usd
        data_type: double
        description: What the call cost, in US dollars.
      - name: latency_s
        data_type: double
        description: Seconds that the call took.
      - name: is_unmetered
        data_type: boolean
        description: >-
          Whether it failed, was replayed from a cache, or has its usage logged with another call.
          Such a call has no tokens or cost of its own, and leaves the run's totals known.
