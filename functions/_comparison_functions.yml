functions:
  - name: with_verdicts
    description: >
      The rows of a table of comparisons, with p_holm, family_size and verdict worked out within
      each of its values of holm_family.
    config: {meta: {returns_table: true}}
    arguments: &relation
      - {name: relation, data_type: string, description: The name of a table or of a CTE.}
    returns: {data_type: table}

  - name: both_ways
    description: The rows of a table of comparisons, and each again with X and Y exchanged.
    config: {meta: {returns_table: true}}
    arguments: *relation
    returns: {data_type: table}

  - name: against_judge
    description: >
      The rows of a table of corrected comparisons, with changes_verdict worked out from each
      one's judge_verdict and judge_delta.
    config: {meta: {returns_table: true}}
    arguments: *relation
    returns: {data_type: table}

  - name: f_test_p
    description: The chance that Fisher's F is at least f, as in an analysis of variance.
    arguments:
      - {name: f, data_type: double, description: The ratio of the mean squares.}
      - {name: df_between, data_type: bigint, description: Its numerator's degrees of freedom.}
      - {name: df_within, data_type: double, description: Its denominator's.}
    returns: {data_type: double}
