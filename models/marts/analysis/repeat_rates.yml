models:
  - name: repeat_rates
    description: >-
      One row per cell with repeats and k, from 1 to the most runs that a problem has, with pass@k
      and pass^k. Each problem counts once, and an ungraded run counts as wrong.
    data_tests:
      - unique_key:
          name: repeat_rates_has_one_row_per_key
          arguments:
            columns: [cell_id, k]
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
      - name: k
        description: How many runs of a problem are drawn.
      - name: n_problems
        description: Problems with at least `k` runs.
      - name: n_runs
        description: Their runs.
      - name: pass_at_total
        description: The sum over those problems of the chance that any of `k` of its runs is right.
      - name: pass_at
        description: "pass@k, which is `pass_at_total` / `n_problems`."
      - name: pass_at_low
        description: Lower end of its 95% interval, clustered by problem.
      - name: pass_at_high
        description: Upper end of that interval.
      - name: pass_hat_total
        description: The sum over those problems of the chance that all of `k` of its runs are right.
      - name: pass_hat
        description: "pass^k, which is `pass_hat_total` / `n_problems`."
      - name: pass_hat_low
        description: Lower end of its 95% interval, clustered by problem.
      - name: pass_hat_high
        description: Upper end of that interval.
      - name: caveat
        description: Says so when some of the cell's problems have fewer than `k` runs.
