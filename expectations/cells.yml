description: No cell of 20 runs or more is broken, which a share over its collection could hide.
rows: |
  select collection, cell_id, attrition_rate
  from cell_summary
  where n >= 20
expectations:
  - description: No cell loses more than half of its runs.
    type: expect_column_values_to_be_between
    kwargs: {column: attrition_rate, min_value: 0, max_value: 0.5}
