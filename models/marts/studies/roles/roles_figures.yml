models:
  - name: roles_figures
    description: >-
      One row per figure of the collection `frozen` that only the Roles study asks for: detectable
      differences, an effect in two benchmarks, power, the sampling audit, prompts and small counts.
    data_tests:
      - unique_key:
          name: roles_figures_has_one_row_per_key
          arguments:
            columns: [benchmark_id, actor_model, arm, vs_arm, subject, metric, provenance]
    columns:
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: The arm, or the arms of a total.
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: subject
        description: The pair of actors or benchmarks, the role or the prompt, if the figure has one.
      - name: metric
        description: The figure's name.
      - name: value
        description: Its value. A flag is 1 or 0.
      - name: provenance
        description: "`rebuilt` from this folder, or `seeded`: computed from the authors' published counts."
      - name: caveat
        description: What to know before quoting it.
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
