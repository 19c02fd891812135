description: Tools have names, and mostly work.
rows: |
  select
      collection,
      trajectory_id,
      call_index,
      tool,
      is_error::int as is_error,
      latency_s
  from tool_calls
expectations:
  - description: At most half of the tool calls that have a status fail.
    type: expect_column_mean_to_be_between
    kwargs: {column: is_error, max_value: 0.5}
    needs: count(is_error) >= 20
  - description: 95% of tool calls have a name of at most 100 characters.
    type: expect_column_value_lengths_to_be_between
    kwargs: {column: tool, min_value: 1, max_value: 100, mostly: 0.95}
  - description: Every tool call takes between no time and a day.
    type: expect_column_values_to_be_between
    kwargs: {column: latency_s, min_value: 0, max_value: 86400}
