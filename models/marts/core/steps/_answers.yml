models:
  - name: int_role_answers
    description: One row per run of several roles whose answers are staged, with its text measures.
  - name: int_read_deliveries
    description: >-
      One row per run that logs a prompt after a failing verdict with feedback, and goes on. It says
      whether a later prompt holds that feedback, white space aside.
