models:
  - name: corrected_means
    description: >-
      One row per cell and measure of a benchmark with trusted grades, with the judge's mean
      corrected by the cell's own. It assumes that the labelled runs were drawn at random.
    data_tests:
      - unique_key:
          name: corrected_means_has_one_row_per_key
          arguments:
            columns: [cell_id, measure]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n
        description: Problems that have the measure.
      - name: n_trusted
        description: Those with a trusted grade.
      - name: n_units
        description: >-
          The independent units among those: clusters, or problems that stand alone.
      - name: n_more_needed
        description: How many more units need a trusted grade before there is a correction.
      - name: judge_mean
        description: The judge's mean over all `n`, as in `measure_summary`.
      - name: trusted_mean
        description: The mean of the trusted grades over `n_trusted`.
      - name: mean
        description: >-
          The estimate of what trusted grades of all runs would give. Null with too few.
      - name: interval_low
        description: Lower limit of its 95% interval.
      - name: interval_high
        description: Upper limit of its 95% interval.
      - name: weight
        description: How much the judge is relied on, from 0 (the trusted grades alone) to 1.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
