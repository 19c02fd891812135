models:
  - name: debate_rounds
    description: >-
      One row per cell and round, with how often the team's vote was right by then. A debate that
      has ended keeps its last vote, so every round is over the debates of `debate_ledger` whose
      rounds were logged.
    data_tests:
      - unique_key:
          name: debate_rounds_has_one_row_per_key
          arguments:
            columns: [cell_id, round_number]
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
      - name: round_number
        description: The round, from 0.
      - name: n_debates
        description: The cell's debates. It is the same in every round.
      - name: n_voting
        description: Those that had a vote in this round.
      - name: n_right
        description: Debates whose latest vote is right. No majority counts as a wrong one.
      - name: accuracy
        description: Right / debates.
      - name: accuracy_low
        description: "{{ doc('rate_low') }}"
      - name: accuracy_high
        description: "{{ doc('rate_high') }}"
