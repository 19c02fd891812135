models:
  - name: annotations
    description: >-
      One row per label that a person or a model put on a run, or on one of its messages.
    data_tests:
      - unique_key:
          name: annotations_has_one_row_per_key
          arguments:
            columns: [trajectory_id, annotation_index]
    columns:
      - name: trajectory_id
        description: "{{ doc('trajectory_id') }}"
      - name: annotation_index
        description: Its place among the run's annotations, from 0.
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
      - name: problem_uid
        description: "{{ doc('problem_uid') }}"
      - name: message_index
        description: The message that it is about, from 0. Null if it is about the whole run.
      - name: agent
        description: >-
          The agent that it names, spelt as in the run; or else the agent of its message.
      - name: name
        description: >-
          The annotation's name in `rolecall.yml`, or the question that an adjudicator answered.
      - name: label
        description: What was found, such as a kind of failure.
      - name: annotator
        description: The person or model that made it, if named.
      - name: note
        config: {meta: {free_text: true}}
        description: The annotator's own words.
      - name: position
        description: >-
          `message_index` over the run's number of messages, so 0 is the start.
      - name: is_outside
        description: >-
          Whether the run lacks its message or its agent. Null if no messages are logged.
