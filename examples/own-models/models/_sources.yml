sources:
  - name: rolecall
    schema: main
    tables:
      - name: trajectories
