description: Messages have text of a plausible length, and were seldom cut off or rejected.
rows: |
  select
      collection,
      trajectory_id,
      message_index,
      n_chars,
      latency_s,
      lower(finish_reason) as finish_reason,
      rejected::int as rejected
  from messages
expectations:
  - description: 90% of logged texts have between 1 and 200,000 characters.
    type: expect_column_values_to_be_between
    kwargs: {column: n_chars, min_value: 1, max_value: 200000, mostly: 0.9}
    needs: count(n_chars) >= 20
  - description: The median text has at most 50,000 characters.
    type: expect_column_median_to_be_between
    kwargs: {column: n_chars, max_value: 50000}
    needs: count(n_chars) >= 20
  - description: Every message takes between no time and a day.
    type: expect_column_values_to_be_between
    kwargs: {column: latency_s, min_value: 0, max_value: 86400}
  - description: 99% of messages take under an hour.
    type: expect_column_values_to_be_between
    kwargs: {column: latency_s, max_value: 3600, mostly: 0.99}
    needs: count(latency_s) >= 100
  - description: At most 10% of messages stop at the token limit.
    type: expect_column_values_to_not_be_in_set
    kwargs: {column: finish_reason, value_set: [length, max_tokens], mostly: 0.9}
    needs: count(finish_reason) >= 20
  - description: At most 25% of messages are rejected.
    type: expect_column_mean_to_be_between
    kwargs: {column: rejected, max_value: 0.25}
    needs: count(rejected) >= 20
