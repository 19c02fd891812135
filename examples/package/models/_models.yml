models:
  - name: pass_rates
    description: One row per cell, with the passes among its first runs.
    data_tests:
      - rolecall.unique_key:
          arguments:
            columns: [cell_id]
  - name: unsolved_problems
    description: Was every problem solved by some run?
