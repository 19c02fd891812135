# A dbt project that installs rolecall as a package. See docs/reference/dbt.md.
name: my_study
profile: my_study

# dbt takes flags from this file only, and not from a package.
flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable
  # Otherwise a model of yours called `scores` or `cells` would stand in for rolecall's.
  require_ref_searches_node_package_before_root: true

vars:
  own_checks: [unsolved_problems]

# dbt 1.11 ends in a traceback if an exposure is selected when rolecall refuses a folder.
exposures:
  rolecall:
    +enabled: false
