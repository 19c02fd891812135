name: rolecall
version: "0.1.0"
profile: rolecall
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  # A folder that intake refuses must not be built from what an earlier run landed.
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true

# Each can also be set under `settings` in rolecall.yml.
vars:
  # Under this many characters per second of latency, a message's text was probably not all logged.
  slow_chars_per_sec: 10.0
  # The round whose majority ends a debate, and how a tied vote is broken.
  debate_endpoint_round: 3
  debate_tie_rule: alphabetic
  # The exact family test enumerates every order, so it is refused past this many families.
  debate_max_families: 9
  # The RoleRouteBench release of episodes that do not name one; `auto` goes by their budget.
  routing_release: auto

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
