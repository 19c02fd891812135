models:
  - name: debate_parsed_answers
    description: >-
      One row per turn of a debate that has text and a letter for its label, read again by each
      parser.
    data_tests:
      - unique_key:
          name: debate_parsed_answers_has_one_row_per_key
          arguments:
            columns: [trajectory_id, round_number, seat]
    columns:
      - name: trajectory_id
        description: "{{ doc('trajectory_id') }}"
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: problem_uid
        description: "{{ doc('problem_uid') }}"
      - name: round_number
        description: The round, from 0.
      - name: seat
        description: The agent's place in the panel, from 1.
      - name: stored_answer
        config: {meta: {free_text: true}}
        description: The answer that the trace stored, which is what the ledger counts.
      - name: with_fallback
        config: {meta: {free_text: true}}
        description: The answer by the study's parser.
      - name: parsed_by
        description: The step that gave it, one of `tag`, `phrase`, `lone_letter` and `fallback`.
      - name: no_fallback
        config: {meta: {free_text: true}}
        description: The answer by the audit's parser, which takes the last tag and never guesses.
      - name: tag_only
        config: {meta: {free_text: true}}
        description: The last tag, else a last line that is a lone letter.
