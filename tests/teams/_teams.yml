data_tests:
  - name: debate_gates_fit_the_ledger
    description: >
      No gate prevents more collapses or loses more corrections than there were, and freezing every
      debate undoes the ledger exactly.
