unit_tests:
  - name: a_model_that_calls_a_function_can_be_unit_tested
    model: adjusted
    given:
      - input: ref('contrasts')
        rows:
          - {contrast_id: 1, x_only: 2, y_only: 2}
          - {contrast_id: 2, x_only: null, y_only: 2}
    expect:
      rows:
        - {contrast_id: 1, p_holm: 1, holm_family_size: 1}
        - {contrast_id: 2, p_holm: null, holm_family_size: null}
