models:
  - name: debate_gate_replay
    description: >-
      One row per cell and fixed gate. A debate that the gate stops returns its round 0 majority. A
      gate whose input was not logged has no row.
    data_tests:
      - unique_key:
          name: debate_gate_replay_has_one_row_per_key
          arguments:
            columns: [cell_id, gate]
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
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: gate
        description: >-
          `always_freeze`, `r1_majority_changed`, `any_r1_flip` or `disagreement_gate`.
      - name: n
        description: >-
          Debates on which the gate can be replayed. As in the ledger, no majority counts as wrong.
      - name: n_gated
        description: Debates that the gate stops.
      - name: n_prevented
        description: Collapses among them.
      - name: n_lost
        description: Corrections among them.
      - name: net
        description: Prevented less lost. Positive means that the gate helps.
      - name: utility_w0_5
        description: Accuracy points gained, 100 x (0.5 x prevented - lost) / n.
      - name: utility_w1
        description: Accuracy points gained, 100 x (1 x prevented - lost) / n.
      - name: utility_w2
        description: Accuracy points gained, 100 x (2 x prevented - lost) / n.
      - name: utility_w4
        description: Accuracy points gained, 100 x (4 x prevented - lost) / n.
      - name: utility_w8
        description: Accuracy points gained, 100 x (8 x prevented - lost) / n.
      - name: break_even
        description: >-
          Lost / prevented, the weight of a collapse above which the gate pays. Null if nothing is
          prevented.
      - name: net_w0_5
        description: Debates gained, 0.5 x prevented - lost.
      - name: net_w1
        description: Debates gained, 1 x prevented - lost.
      - name: net_w2
        description: Debates gained, 2 x prevented - lost.
      - name: net_w4
        description: Debates gained, 4 x prevented - lost.
      - name: net_w8
        description: Debates gained, 8 x prevented - lost.
      - name: accuracy_delta
        description: The change in accuracy, as a share of the debates.
      - name: n_usable
        description: >-
          Debates with a majority at both ends, which is all that the paper's main replay keeps.
          Null if that was not logged.
      - name: n_usable_prevented
        description: Collapses prevented among the usable debates.
      - name: n_usable_lost
        description: Corrections lost among the usable debates.
