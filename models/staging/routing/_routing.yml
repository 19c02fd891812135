models:
  - name: stg_routing__records
    description: >-
      One row per landed record, with the attempt that it belongs to and why it is of no use, if so.
  - name: stg_routing__runs
    description: One row per run folder, with its router, executor, budget and freeze check.
  - name: stg_routing__folder_attempts
    description: One row per episode folder, finished or not, with its result and its audit.
  - name: stg_routing__released_attempts
    description: One row per episode of the release's tables or of an explorer file.
  - name: stg_routing__logged_attempts
    description: The episodes of all three sources in one shape, as they were logged.
  - name: stg_routing__attempts
    description: >-
      One row per episode and source. Each episode has one row whose `set_aside_reason` is null; the
      rest are copies and runs that a rerun replaced. The `logged_` counts are the result's own.
  - name: stg_routing__decisions
    description: One row per choice of the router, in kept episodes.
  - name: stg_routing__events
    description: One row per execution, rejection or router error, in kept episodes.
  - name: stg_routing__states
    description: One row per state that a router was shown, with what it leaks, if anything.
  - name: stg_routing__steps
    description: One row per decision, with its event and the kind of its role.
  - name: stg_routing__submissions
    description: One row per item of a submission's `domain_results`; one empty row if it has none.
  - name: stg_routing__trajectories
    description: One row per episode. The router is the arm, and the trusted result is the grade.
  - name: stg_routing__model_calls
    description: One row per response of the executor, and per decision of a router that is a model.
  - name: stg_routing__tool_calls
    description: One row per use of a tool by a role.
  - name: stg_routing__messages
    description: One row per call in a run folder. The other sources hold no role's output.
  - name: stg_routing__enforcement_events
    description: One row per call, with whether its precondition held.
  - name: stg_routing__planned_cells
    description: One row per cell whose run folders list the packets that were selected.
  - name: stg_routing__record_fates
    description: One row per landed record, with why it was set aside, if it was.
