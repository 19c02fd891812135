models:
  - name: int_votes
    description: >-
      One row per run, round and tie rule, counted from the agents' answers or else as stored.
  - name: int_vote_outcomes
    description: >-
      One row per run, endpoint and tie rule, with the first and last votes, the ledger's cell and
      what the gates read.
  - name: int_vote_grades
    description: One row per run that its votes grade, or give a first pass, under the chosen rules.
