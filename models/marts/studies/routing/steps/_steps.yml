models:
  - name: int_routing_figures
    description: The routing summary and totals, unpivoted.
  - name: int_routing_findings
    description: One row per routing check and scope.
  - name: int_routing_published
    description: One row per published figure of a release and router that are present.
  - name: int_routing_published_counts
    description: One row per published scope, router and count that the traces give.
  - name: int_routing_step_counts
    description: One row per episode with decisions, with their counts and the milestones' steps.
  - name: int_routing_submission_faults
    description: One row per result in a submission, with what its arithmetic or traces refute.
  - name: int_routing_terms
    description: The credit that goes with the study's figures.
