models:
  - name: int_audited_contrasts
    description: >-
      One row per pair of arms that the audit looks at, with totals over the problems that they
      share.
  - name: int_delivery_evidence
    description: >-
      One row per cell, with what its logs show about the delivery of feedback. `is_delivered` is
      null where they cannot tell, whatever is declared.
  - name: int_uninstrumented_cells
    description: One row per cell, with whether too many of its messages are slow (F13).
  - name: int_waivers
    description: One row per waiver in `rolecall.yml`.
