sources:
  - name: routing_landing
    description: What intake landed from RoleRouteBench files, laid out as in `landing`.
    tables:
      - name: routing_configs
        description: Each run's `resolved_config.json`.
      - name: routing_summaries
        description: The `summary.json` of each run that lists no packets.
      - name: routing_freezes
        description: Each run's `freeze_verification.json`.
      - name: routing_reports
        description: Each run's `evaluation_report.json`.
      - name: routing_reports_episodes
        description: The items of each report's `episodes`.
      - name: routing_results
        description: Each episode's `result.json`.
      - name: routing_decisions
        description: The lines of each episode's `decisions.jsonl`.
      - name: routing_events
        description: The lines of each episode's `trajectory.jsonl`.
      - name: routing_states
        description: The lines of each episode's `decision_states.jsonl`.
      - name: routing_table_trajectories
        description: The rows of the release's `track_b_trajectories`.
      - name: routing_table_results
        description: The rows of the release's `track_b_results`.
      - name: routing_packets
        description: The packets of an explorer file, each with the file's `_metadata`.
      - name: routing_submissions
        description: Submission files.
