models:
  - name: int_figure_caveats
    description: One row per figure of a cell or arm, and caveat that the audit puts on it.
  - name: int_figures
    description: One row per number, from every study, before caveats are added.
  - name: int_raised_findings
    description: >-
      One row per check and scope, as the macro `check` gives it. A model that does without the macro
      may give a whole `message` in place of `summary`, `detail` and `advice`.
  - name: int_findings
    description: The same, with a whole `message`, and with the two sides' names filled in.
  - name: int_grouped_findings
    description: >-
      The same, with one `not_checkable` row for all the scopes in which a check lacks its input.
  - name: int_waived_findings
    description: The same, with waivers applied, and with the first warning of each one's cause.
  - name: int_ordered_findings
    description: >-
      The same, with its place in `findings`. Warnings of one cause share that, and one `is_shown`.
  - name: int_finding_places
    description: One row for each of those and each cell, or pair of cells, that it touches.
  - name: int_published_figures
    description: One row per published figure of every study, beside the value computed here.
  - name: int_waivers
    description: One row per waiver in `rolecall.yml`.
  - name: audit_checks
    description: >-
      One row per check: its kind, what it asks, what it needs in the logs, and its place in a list that
      starts with the gravest. A check without `needs` is silent on logs that it does not suit.
