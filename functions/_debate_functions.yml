functions:
  - name: jeffreys_low
    description: >
      Lower limit of the 95% Jeffreys interval for k successes in n trials, with no special case at
      k = 0. Null when n is 0.
    arguments: &rate
      - {name: k, data_type: bigint, description: Successes.}
      - {name: n, data_type: bigint, description: Trials.}
    returns: {data_type: double}

  - name: jeffreys_high
    description: >
      Upper limit of the 95% Jeffreys interval for k successes in n trials, with no special case at
      k = n. Null when n is 0.
    arguments: *rate
    returns: {data_type: double}

  - name: correlation_p
    description: Two-sided p-value of a correlation by Student's t. Null when df is below 1.
    arguments:
      - {name: rho, data_type: double, description: The correlation.}
      - {name: df, data_type: bigint, description: "Pairs, less 2, less 1 for each control."}
    returns: {data_type: double}
