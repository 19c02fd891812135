models:
  - name: int_staged_panels
    description: One row per run whose agents' answers, or whose votes, are logged.
    columns:
      - name: basis
        description: >-
          `answers` if the votes can be counted; `summary` or `features` if they were only stored;
          `baseline` if the run answers once, and so has no first pass to lose.
      - name: gold
        description: The right answer, spelt as an equal answer of the run is.
      - name: n_rounds
        description: The last round that is logged. Null if the rounds are not numbered.
      - name: endpoint
        description: The round whose vote ends the run, if it gets that far. Null for its last.
      - name: is_gradable
        description: False if the log says that the run's result cannot be used.
      - name: grades_run
        description: Whether the run's first pass and grade are its first and last votes.
      - name: grades_first_pass
        description: Whether its first pass is its first vote, though something else gives its grade.
      - name: is_side_by_side
        description: Whether the agents gave their first answers without seeing each other's.
  - name: int_staged_agent_answers
    description: >-
      One row per run, agent and round. Within a run, equal answers are spelt alike, and an unparsed
      one is null. `seat` orders the agents, for the tie rule `first_seen`.
  - name: int_staged_stored_votes
    description: One row per run and round whose vote was logged without the agents' answers.
  - name: int_staged_peer_deliveries
    description: >-
      One row per debate that logs the prompts of its later rounds. Each peer that replied in the
      round before counts once for each agent, and is delivered if the agent's prompt quotes it.
