seeds:
  - name: metrics
    description: >-
      One row per metric of `figures`, with the mart and columns that hold it. In a name, `<column>`
      stands for that column's value.
  - name: contrast_outcomes
    description: One row per outcome on which two cells are contrasted.
  - name: set_aside_reasons
    description: One row per reason for which a record is set aside.
