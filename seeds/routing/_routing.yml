seeds:
  - name: routing_roles
    description: >-
      The roles of RoleRouteBench (Trang Bui, 2026). `role_kind` and `writes_candidate` are ours,
      model-labelled from each role's card and tools. `failed_check_status` is how a role codes a
      failed check, where that is not `failed`.
  - name: routing_domains
    description: >-
      Each release's domains, with their size, their budget and the pass that the authors headline.
  - name: routing_published
    description: >-
      Figures that the author of RoleRouteBench publishes (DOI 10.57967/hf/11430, and the reports in
      the RACO_MAS and RoleRouteBench repositories). The patterns pick a router by a word of its
      name, and a subset by its runs.
    config:
      column_types: {published_text: varchar}
  - name: routing_metrics
    description: One row per routing metric of `figures`, laid out like `metrics`.
