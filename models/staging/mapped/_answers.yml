models:
  - name: stg_mapped__parsed_replies
    description: One row per reply that a named parser reads, with the answer that it states.
  - name: stg_mapped__parsed_answers
    description: One row per logged answer, with its agent and round.
  - name: stg_mapped__answers
    description: One row per run, agent and round. Equal answers, and the gold, are spelt alike.
  - name: stg_mapped__agent_answers
    description: One row per run, agent and round, in the staging contract.
  - name: stg_mapped__panels
    description: One row per run with answers, in the staging contract.
  - name: stg_mapped__prompted_replies
    description: One row per record of a debate with prompts, with how many peers they quote.
  - name: stg_mapped__peer_deliveries
    description: The same for each run, in the staging contract.
