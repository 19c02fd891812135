models:
  - name: debate_rule_sensitivity
    description: >-
      One row per cell, gate, endpoint and tie rule. The endpoints are the chosen one, round 3 and
      the last logged. The net of `always_freeze` is collapses less corrections.
    data_tests:
      - unique_key:
          name: debate_rule_sensitivity_has_one_row_per_key
          arguments:
            columns: [cell_id, gate, endpoint_round, tie_rule]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: gate
        description: >-
          `always_freeze`, `r1_majority_changed`, `any_r1_flip` or `disagreement_gate`.
      - name: endpoint_round
        description: >-
          The latest round at which a debate ends under these rules. Null if rounds were not logged.
      - name: tie_rule
        description: >-
          `alphabetic`, `first_seen` or `strict`.
      - name: is_chosen_endpoint
        description: Whether this is the endpoint that the other marts use.
      - name: is_chosen_tie_rule
        description: Whether this is the tie rule that the other marts use.
      - name: n
        description: Debates on which the gate can be replayed.
      - name: n_prevented
        description: Collapses that the gate stops.
      - name: n_lost
        description: Corrections that the gate stops.
      - name: net
        description: Prevented less lost.
      - name: chosen_net
        description: The net under the chosen rules.
      - name: changes_sign
        description: Whether the two differ in sign. Zero is a sign of its own.
