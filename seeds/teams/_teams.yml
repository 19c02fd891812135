seeds:
  - name: team_metrics
    description: One row per metric of `figures` that a team's mart holds, with its columns.
