# The ALFWorld logs of Reflexion (Shinn et al., 2023): github.com/noahshinn/reflexion,
# under alfworld_runs/root. A folder is an arm, and a file is the state of every task after a trial.
logs:
  - files: "{arm}/env_results_trial_{attempt}.json"
    problem: name
    outcome: is_success
    benchmark: {value: alfworld}
    # A solved task is not run again: later files only carry its state over.
    pass_ends_run: true
    budget: trial_files
    # The newest reflection. The logs show that it was written, not that it was delivered, so no
    # arm is declared with `feedback_delivered`.
    feedback: memory[-1]
