models:
  - name: cell_effort
    description: >-
      One row per cell, with what its runs used. Each mean is over the runs that log the quantity.
    data_tests:
      - unique_key:
          name: cell_effort_has_one_row_per_key
          arguments:
            columns: [cell_id]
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
      - name: n_with_retries
        description: Runs that log their infrastructure retries.
      - name: total_retries
        description: Their infrastructure retries, summed.
      - name: mean_retries
        description: "`total_retries` / `n_with_retries`."
      - name: n_with_verdicts
        description: Runs that log their verdicts.
      - name: total_verdicts
        description: Their verdicts, summed.
      - name: mean_verdicts
        description: "`total_verdicts` / `n_with_verdicts`."
      - name: n_with_rejections
        description: Runs that log their rejected attempts.
      - name: total_rejections
        description: Their rejected attempts, summed.
      - name: mean_rejections
        description: "`total_rejections` / `n_with_rejections`."
      - name: n_with_actor_calls
        description: Runs that log their actor calls.
      - name: total_actor_calls
        description: Their actor calls, summed.
      - name: mean_actor_calls
        description: "`total_actor_calls` / `n_with_actor_calls`."
      - name: n_with_wall_time_s
        description: Runs that log their seconds.
      - name: total_wall_time_s
        description: Their seconds, summed.
      - name: mean_wall_time_s
        description: "`total_wall_time_s` / `n_with_wall_time_s`."
      - name: n_with_input_tokens
        description: Runs that log their input tokens.
      - name: total_input_tokens
        description: Their input tokens, summed.
      - name: mean_input_tokens
        description: "`total_input_tokens` / `n_with_input_tokens`."
      - name: n_with_output_tokens
        description: Runs that log their output tokens.
      - name: total_output_tokens
        description: Their output tokens, summed.
      - name: mean_output_tokens
        description: "`total_output_tokens` / `n_with_output_tokens`."
      - name: n_with_cost_usd
        description: Runs that log their US dollars.
      - name: total_cost_usd
        description: Their US dollars, summed.
      - name: mean_cost_usd
        description: "`total_cost_usd` / `n_with_cost_usd`."
      - name: n_wrong_with_cycles
        description: Runs with a wrong first pass that log their cycles.
      - name: wrong_total_cycles
        description: Their cycles, summed.
      - name: wrong_mean_cycles
        description: "`wrong_total_cycles` / `n_wrong_with_cycles`."
      - name: n_wrong_with_verdicts
        description: Runs with a wrong first pass that log their verdicts.
      - name: wrong_total_verdicts
        description: Their verdicts, summed.
      - name: wrong_mean_verdicts
        description: "`wrong_total_verdicts` / `n_wrong_with_verdicts`."
      - name: n_boundary_rejections
        description: Rejections for leaving the role.
