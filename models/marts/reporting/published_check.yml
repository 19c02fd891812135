models:
  - name: published_check
    description: One row per published figure, compared with this folder's where that means something.
    data_tests:
      - unique_key:
          name: published_check_has_one_row_per_key
          arguments:
            columns: [study, scope, collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, metric]
    columns:
      - name: study
        description: "The study that published the figure. `simulated_sample` is the sample's own ledger."
      - name: scope
        description: "Which of the study's figures this is, in one line."
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: metric
        description: "The figure's name."
      - name: published
        description: "The published value."
      - name: published_text
        description: "The value as printed, whose digits set how closely it must be met."
      - name: computed
        description: >-
          The value computed from this folder or, in a `seeded` row, from the study's published
          inputs. Null if there is none.
      - name: status
        description: "`match`, `differs` or `not_comparable`."
      - name: reason
        description: "Why the figure is not comparable, or has no value here."
      - name: provenance
        description: >-
          `rebuilt` from this folder, `seeded` from the paper, or `partly_seeded` when some inputs are
          not public and all the others were rebuilt. A `seeded` row is never compared.
      - name: recognised_by
        description: "How the loaded files were recognised as the study's own."
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
