name: rolecall
version: "0.1.0"
profile: rolecall
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  # A folder that intake refuses must not be built from what an earlier run landed.
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true

vars:
  # Under this many characters per second of latency, a message's text was probably not all logged.
  slow_chars_per_sec: 10
  # How many accepted messages the shared history of a prompt holds.
  prompt_history_messages: 8

on-run-start:
  - "{{ run_intake() }}"

models:
  rolecall:
    # Tables, not views: the file must open without the landing files, under any name.
    +materialized: table
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    marts:
      +persist_docs: {relation: true, columns: true}
      core:
        +contract: {enforced: true}

seeds:
  rolecall:
    +schema: reference
