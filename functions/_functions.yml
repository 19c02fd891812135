functions:
  - name: wilson_low
    description: Lower limit of the 95% Wilson interval for k successes in n trials. Null when n is 0.
    arguments: &rate
      - {name: k, data_type: bigint, description: Successes.}
      - {name: n, data_type: bigint, description: Trials.}
    returns: {data_type: double}

  - name: wilson_high
    description: Upper limit of the 95% Wilson interval for k successes in n trials. Null when n is 0.
    arguments: *rate
    returns: {data_type: double}

  - name: mcnemar_p
    description: >
      Two-sided p-value of the exact McNemar test, from the pairs that only X and only Y got right.
      It is 1 when there is no such pair.
    arguments:
      - &x_only {name: x_only, data_type: bigint, description: Pairs that only X got right.}
      - &y_only {name: y_only, data_type: bigint, description: Pairs that only Y got right.}
    returns: {data_type: double}

  - name: mcnemar_power
    description: >
      Chance that the exact McNemar test rejects at 0.05 on n pairs, when the true discordant rates
      are x_only / n and y_only / n. Those two may be fractional. Null when n is 0.
    arguments:
      - &pairs {name: n, data_type: bigint, description: "All pairs, discordant or not."}
      - {name: x_only, data_type: double, description: Expected pairs that only X gets right.}
      - {name: y_only, data_type: double, description: Expected pairs that only Y gets right.}
    returns: {data_type: double}

  - name: paired_bootstrap_quantile
    description: >
      Quantile of (y_only - x_only) / n over all bootstrap resamples of the n pairs, with no
      sampling error. Levels 0.025 and 0.975 give the 95% percentile interval. Null when n is 0.
    arguments:
      - *pairs
      - *x_only
      - *y_only
      - &level
        name: level
        data_type: double
        description: The cumulative chance to reach, from 0.000001 to 0.999999.
    returns: {data_type: double}

  - name: difference_bootstrap_quantile
    description: >
      Quantile of delta 2 less delta 1, where each delta is (y_only - x_only) / n, over all
      independent bootstrap resamples of the two sets of pairs. Null when either n is 0.
    arguments:
      - {name: n_1, data_type: bigint, description: All pairs of the first contrast.}
      - {name: x_only_1, data_type: bigint, description: Its pairs that only X got right.}
      - {name: y_only_1, data_type: bigint, description: Its pairs that only Y got right.}
      - {name: n_2, data_type: bigint, description: All pairs of the second contrast.}
      - {name: x_only_2, data_type: bigint, description: Its pairs that only X got right.}
      - {name: y_only_2, data_type: bigint, description: Its pairs that only Y got right.}
      - *level
    returns: {data_type: double}

  - name: newcombe_low
    description: >
      Lower limit of Newcombe's 95% paired score interval (1998, method 10) for Y's rate less X's.
      Null when there is no pair.
    arguments: &paired_table
      - {name: both_right, data_type: bigint, description: Pairs that X and Y both got right.}
      - *x_only
      - *y_only
      - {name: both_wrong, data_type: bigint, description: Pairs that X and Y both got wrong.}
    returns: {data_type: double}

  - name: newcombe_high
    description: >
      Upper limit of Newcombe's 95% paired score interval (1998, method 10) for Y's rate less X's.
      Null when there is no pair.
    arguments: *paired_table
    returns: {data_type: double}

  - name: tango_low
    description: >
      Lower limit of Tango's 95% score interval for Y's rate less X's, which holds even when few
      pairs or none disagree. Null when n is 0.
    arguments: [*pairs, *x_only, *y_only]
    returns: {data_type: double}

  - name: tango_high
    description: Upper limit of Tango's 95% score interval for Y's rate less X's. Null when n is 0.
    arguments: [*pairs, *x_only, *y_only]
    returns: {data_type: double}

  - name: fisher_p
    description: >
      Two-sided p-value of Fisher's exact test on the table [[a, b], [c, d]]. Null when all four
      counts are 0.
    arguments:
      - {name: a, data_type: bigint, description: "First row, first column."}
      - {name: b, data_type: bigint, description: "First row, second column."}
      - {name: c, data_type: bigint, description: "Second row, first column."}
      - {name: d, data_type: bigint, description: "Second row, second column."}
    returns: {data_type: double}

  - name: student_t_p
    description: Two-sided p-value of Student's t. Null without a degree of freedom.
    arguments:
      - {name: t, data_type: double, description: The statistic.}
      - &df {name: df, data_type: double, description: "Degrees of freedom, whole or not."}
    returns: {data_type: double}

  - name: student_t_critical
    description: >
      The 97.5% point of Student's t, which is the half-width of a 95% interval in standard errors.
      Null without a degree of freedom.
    arguments: [*df]
    returns: {data_type: double}
