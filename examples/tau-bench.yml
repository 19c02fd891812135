# The trajectories of tau-bench (Yao et al., 2024): github.com/sierra-research/tau-bench,
# under historical_trajectories. The model and the domain appear only in the file's name.
logs:
  - files: "{actor}-{benchmark}.json"
    problem: task_id
    # Trials are independent runs of a task, not attempts after feedback.
    repeat: trial
    outcome: reward
    # A run that was never graded still carries a reward of 0.
    ungraded:
      - {field: info.reward_info, is: null, cause: never_graded}
    # `info.user_cost` is the simulated user's cost alone, so it is not mapped to `cost_usd`.
    messages: traj
