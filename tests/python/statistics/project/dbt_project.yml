name: statistics
profile: statistics

flags:
  send_anonymous_usage_stats: false

models:
  +materialized: table
