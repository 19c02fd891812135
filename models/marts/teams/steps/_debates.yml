models:
  - name: int_debates
    description: One row per debate, endpoint and tie rule, with its cell and problem.
  - name: int_boxed_answers
    description: >-
      One row per agent and round of a run whose messages box their answers, from accepted replies.
  - name: int_answer_changes
    description: >-
      One row per cell, agent and kind of step, with its count. `yielded_to` lists those who held
      the new answer in the round before.
  - name: int_independent_answers
    description: >-
      One row per cell, problem and distinct independent answer, with its votes. The unparsed
      answers of a problem are one row.
  - name: int_vote_accuracies
    description: One row per cell, problem and k, with the chance that a vote of k is right.
  - name: int_vote_opponents
    description: >-
      One row per cell of a team, with the vote that it meets: that of the cell of its benchmark and
      actor with the most independent answers to a problem, among those that share a problem with it.
  - name: int_rule_changes
    description: One row per cell of debates and rule, with the results that another rule turns.
  - name: int_team_figures
    description: The teams' marts as rows of `figures`.
