models:
  - name: tool_calls
    description: >-
      One row per call of a tool, or per result whose call was not logged.
    data_tests:
      - unique_key:
          name: tool_calls_has_one_row_per_key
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
        description: The position among the run's tool calls, from 0.
      - name: message_index
        data_type: bigint
        description: The message that made the call, if that is logged.
      - name: result_message_index
        data_type: bigint
        description: The message that holds its result, if that is logged.
      - name: agent
        data_type: string
        description: Which agent made the call, or else which gave the result.
      - name: tool
        data_type: string
        description: The tool's name, where logged.
      - name: arguments
        data_type: string
        description: The arguments, as logged.
        config: {meta: {free_text: true}}
      - name: is_error
        data_type: boolean
        description: >-
          Whether it failed, by a flag, a status or an exit code. Null if the log states none: the
          words of a result are never read for this.
      - name: latency_s
        data_type: double
        description: Seconds that the tool took.
