models:
  - name: stg_debate__files
    description: >-
      One row per debate file, with the run that it holds. Files of one name and content are copies
      of one run.
  - name: stg_debate__identities
    description: One row per record, with the keys that every kind of file shares.
  - name: stg_debate__records
    description: >-
      One row per record, with its run, model and repeat number, or why it is set aside. A feature
      row gives way to the trace that it derives from.
  - name: stg_debate__record_fates
    description: One row per record, saying whether it was loaded.
  - name: stg_debate__scanned_messages
    description: >-
      One row per record, round and agent, with the text and its scans. Rounds are counted from the
      arrays.
  - name: stg_debate__turns
    description: One row per traced debate, round and agent.
  - name: stg_debate__answers
    description: One row per traced debate, round and agent, without the text.
  - name: stg_debate__traced_debates
    description: One row per debate whose agents' answers were logged, with what it stored.
  - name: stg_debate__summarised_debates
    description: >-
      One row per method of a cross-benchmark or pilot row. An error is a missing debate.
  - name: stg_debate__featured_debates
    description: One row per debate that only the feature file holds.
  - name: stg_debate__debates
    description: >-
      One row per debate or baseline run, of every shape. `stored_` columns are as logged, under the
      writer's own rules.
  - name: stg_debate__panels
    description: One row per debate, with its gold answer and endpoint, in the staging contract.
  - name: stg_debate__agent_answers
    description: One row per traced debate, round and agent, in the staging contract.
  - name: stg_debate__stored_votes
    description: One row per round of a debate whose answers were not logged.
  - name: stg_debate__trajectories
    description: >-
      One row per debate, in the staging contract. Its votes grade it, in `int_runs`.
  - name: stg_debate__model_calls
    description: One row per turn, each of which is a call of a model.
  - name: stg_debate__messages
    description: >-
      One row per agent and round, in the staging contract. Rounds after the endpoint are kept.
  - name: stg_debate__probed_answers
    description: >-
      One row per first answer that was to be probed, from every kind of file that has probes.
  - name: stg_debate__probe_replies
    description: One row per logged reply to a probe.
