models:
  - name: int_text_caveats
    description: >-
      One row per cell with too many slow messages (F13), and one without an actor for each arm that
      has such a cell.
  - name: int_transcripts
    description: >-
      One row per run with messages, with hashes of its first prompt and of its replies, and whether
      a reply was cut off or empty.
  - name: int_cells
    description: One row per cell, with its order and what its arm means.
  - name: int_enforcement_features
    description: One row per run with logged validation, with counts of its attempts.
  - name: int_intricate_boxes
    description: >-
      One row per boxed answer of a message with nested, unclosed or very deep boxes, found by
      counting braces.
  - name: int_message_features
    description: One row per run with logged messages, with counts of its messages and reviews.
  - name: int_message_scans
    description: >-
      One row per message of a run that boxes its answers, with the boxes, JSON answers and
      opening numbers that patterns found in its text.
  - name: int_prompt_accounting
    description: >-
      One row per run with a message after a failing verdict. If each prompt's length less the
      shared history is one constant, nothing else entered any prompt.
  - name: int_stated_answers
    description: >-
      One row per answer that a message states, in a box or as the value of a JSON `answer` key.
  - name: int_text_features
    description: One row per run with logged messages and boxed answers, with what its text shows.
  - name: int_verdict_features
    description: One row per run with logged verdicts, with its sequence of verdicts summarised.
  - name: int_openings
    description: One row for each of the first three messages of a run that boxes its answers.
  - name: int_problem_clusters
    description: >-
      One row per problem of a benchmark that shares its cluster with another.
  - name: int_run_totals
    description: >-
      One row per run that logs calls, tokens or cost, with each by the one rule: the sum of the
      team's calls where they are all there, else the tool's own total, else null. A total that the
      calls show to be partial is null too. `contradicts_` marks one that is over 1% from their sum.
  - name: int_run_handoffs
    description: One row per run and ordered pair of agents of which one spoke just after the other.
  - name: int_run_conduct
    description: One row per run with messages or tool calls, with errors, hand-offs and any loop.
