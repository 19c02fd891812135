models:
  - name: int_annotations
    description: >-
      One row per annotation, placed in its run; and one that is not `is_found` for each run that
      was looked at in vain.
  - name: int_annotation_counts
    description: >-
      The runs and positions of annotations, by label, by agent, by both and by neither.
  - name: int_trusted_grades
    description: >-
      One row per run and measure with a trusted grade, with the `fault` that makes it unusable, if
      any.
  - name: int_labelled_problems
    description: >-
      One row per cell, problem and measure of a benchmark with trusted grades. `judged` is the
      judge's mean over its runs, and `checked` over those that have a `trusted` grade.
      `label_weight` is null where no problem that ran as often has one.
  - name: int_corrections
    description: >-
      One row per measure and cell or pair, with the corrected estimate and its error. A cell's row
      has no `x_cell_id`.
