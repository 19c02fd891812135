description: The evaluator was shown an answer, and gave a readable verdict in a plausible time.
rows: |
  select
      collection,
      trajectory_id,
      call_index,
      verdict,
      length(candidate_raw) as candidate_chars,
      latency_s,
      lower(finish_reason) as finish_reason
  from evaluator_calls
expectations:
  - description: 95% of verdicts are readable.
    type: expect_column_values_to_not_be_null
    kwargs: {column: verdict, mostly: 0.95}
    needs: count(*) >= 20
  - description: 95% of logged candidates are not empty.
    type: expect_column_values_to_be_between
    kwargs: {column: candidate_chars, min_value: 1, mostly: 0.95}
    needs: count(candidate_chars) >= 20
  - description: Every verdict takes between no time and a day.
    type: expect_column_values_to_be_between
    kwargs: {column: latency_s, min_value: 0, max_value: 86400}
  - description: At most 5% of verdicts stop at the token limit.
    type: expect_column_values_to_not_be_in_set
    kwargs: {column: finish_reason, value_set: [length, max_tokens], mostly: 0.95}
    needs: count(finish_reason) >= 20
