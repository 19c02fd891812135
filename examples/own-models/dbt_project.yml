# A dbt project of your own, on top of a rolecall warehouse. See docs/reference/dbt.md.
name: own_models
profile: own_models

flags:
  send_anonymous_usage_stats: false
