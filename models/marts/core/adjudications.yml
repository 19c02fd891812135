models:
  - name: adjudications
    description: >-
      One row per vote of a model judge on whether a team divided its labour. No person made these
      judgements.
    data_tests:
      - unique_key:
          name: adjudications_has_one_row_per_key
          arguments:
            columns: [collection, item_id, vote_number]
    columns:
      - name: collection
        data_type: string
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        data_type: string
        description: "{{ doc('benchmark_id') }}"
      - name: item_id
        data_type: string
        description: "{{ doc('item_id') }}"
      - name: repetition_index
        data_type: bigint
        description: Which repetition of the judging this is.
      - name: trajectory_id
        data_type: string
        description: The run that was judged. Null if it is not in the folder.
        data_tests:
          - relationships:
              arguments: {to: ref('trajectories'), field: trajectory_id}
      - name: trajectory_key
        data_type: string
        description: "{{ doc('trajectory_key') }}"
      - name: problem_uid
        data_type: string
        description: "{{ doc('problem_uid') }}"
      - name: arm
        data_type: string
        description: "{{ doc('arm') }}"
      - name: actor_model
        data_type: string
        description: "{{ doc('actor_model') }}"
      - name: run_id
        data_type: string
        description: "{{ doc('run_id') }}"
      - name: config_version
        data_type: string
        description: "{{ doc('config_version') }}"
      - name: trajectory_correct
        data_type: bigint
        description: The run's grade according to the key.
      - name: automated_collapse_label
        data_type: boolean
        description: "{{ doc('automated_collapse_label') }}"
      - name: judge_model
        data_type: string
        description: The model that voted.
      - name: judge_temperature
        data_type: double
        description: Its sampling temperature.
      - name: rubric_version
        data_type: string
        description: The version of the rubric, where logged.
      - name: rubric_sha256_12
        data_type: string
        description: The first 12 hex digits of the rubric's SHA-256.
      - name: prompt_sha256_12
        data_type: string
        description: "{{ doc('prompt_sha256_12') }}"
      - name: judged_at_utc
        data_type: timestamp
        description: When the vote was cast.
      - name: raw_judge_output
        config: {meta: {free_text: true}}
        data_type: string
        description: The judge's reply, as logged.
      - name: judge_error
        config: {meta: {free_text: true}}
        data_type: string
        description: The error of a failed call.
      - name: parse_ok
        data_type: boolean
        description: Whether the reply has a readable answer to question 5.
      - name: q1_semantic_redundancy
        data_type: string
        description: "`YES` if the agents say the same thing."
      - name: q2_functional_redundancy
        data_type: string
        description: "`YES` if the agents do the same job."
      - name: q3_new_information
        data_type: string
        description: "`YES` if later agents add information."
      - name: q4_answer_influence
        data_type: string
        description: "`YES` if later agents influence the answer."
      - name: q5_division_of_labour_present
        data_type: string
        description: "`YES` if labour was divided."
      - name: judge_reason
        config: {meta: {free_text: true}}
        data_type: string
        description: The judge's explanation.
      - name: source_file
        data_type: string
        description: "{{ doc('source_file') }}"
      - name: source_line
        data_type: bigint
        description: "{{ doc('source_line') }}"
      - name: vote_number
        data_type: bigint
        description: >-
          The vote's place among its item's votes in file order, from 1. A tie goes to the first
          readable one.
      - name: cell_id
        data_type: string
        description: "{{ doc('cell_id_if_any') }}"
