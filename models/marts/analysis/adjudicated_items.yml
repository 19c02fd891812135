models:
  - name: adjudicated_items
    description: One row per transcript put to the model judge, with its majority.
    data_tests:
      - unique_key:
          name: adjudicated_items_has_one_row_per_key
          arguments:
            columns: [collection, item_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: item_id
        description: "{{ doc('item_id') }}"
      - name: trajectory_id
        description: The run that was judged. Null if it is not in the folder.
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: problem_uid
        description: "{{ doc('problem_uid') }}"
      - name: automated_collapse_label
        description: "{{ doc('automated_collapse_label') }}"
      - name: n_readable_votes
        description: Votes with a readable answer to question 5.
      - name: n_no_division_votes
        description: Those that saw no division of labour.
      - name: is_tied
        description: Whether the readable votes split evenly.
      - name: no_division
        description: >-
          Whether the majority saw no division of labour. A tie goes to the vote first in the file.
      - name: q1_stable
        description: Whether the votes agree on question 1. Null with fewer than two.
      - name: q2_stable
        description: The same for question 2.
      - name: q5_stable
        description: The same for question 5.
      - name: transcript
        config: {meta: {free_text: true}}
        description: What the judge saw.
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
