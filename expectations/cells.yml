description: No cell of 20 runs or more is broken, which a share over its collection could hide.
rows: |
  select collection, cell_id, attrition_rate, exhaustion_rate
  from cell_summary
  where n >= 20
expectations:
  - description: No cell loses more than half of its runs.
    type: expect_column_values_to_be_between
    kwargs: {column: attrition_rate, min_value: 0, max_value: 0.5}
  - description: In no cell do more than 40% of runs use up their regenerations.
    type: expect_column_values_to_be_between
    kwargs: {column: exhaustion_rate, min_value: 0, max_value: 0.4}
