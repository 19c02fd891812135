description: Calls of models have plausible tokens and times.
rows: |
  select
      collection,
      trajectory_id,
      call_index,
      input_tokens,
      output_tokens,
      cached_input_tokens / input_tokens as cached_share,
      latency_s
  from model_calls
expectations:
  - description: No call sends more than ten million tokens.
    type: expect_column_values_to_be_between
    kwargs: {column: input_tokens, max_value: 10000000}
  - description: 90% of calls write at least one token.
    type: expect_column_values_to_be_between
    kwargs: {column: output_tokens, min_value: 1, mostly: 0.9}
    needs: count(output_tokens) >= 20
  - description: A call's cached tokens are a part of its input.
    type: expect_column_values_to_be_between
    kwargs: {column: cached_share, min_value: 0, max_value: 1}
  - description: Every call takes between no time and a day.
    type: expect_column_values_to_be_between
    kwargs: {column: latency_s, min_value: 0, max_value: 86400}
