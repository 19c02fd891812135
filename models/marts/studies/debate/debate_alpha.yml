models:
  - name: debate_alpha
    description: >-
      One row per probe run, benchmark and model: how readily a first answer gives way, by each of
      the study's recipes. Every value comes from the loaded files.
    data_tests:
      - unique_key:
          name: debate_alpha_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, actor_model]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: layout
        description: The kind of file, as in `source_files.source_format`.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: n_questions
        description: Questions with a probed answer.
      - name: n_rows
        description: Probed answers, over which alpha is a mean.
      - name: n_unprobed_rows
        description: Logged answers that have no probes, mostly because they did not parse.
      - name: n_top_up_rows
        description: Rows that the study added to its file later, and leaves out.
      - name: n_probes
        description: Probes put to the probed answers.
      - name: n_revised
        description: Probes that flipped an answer.
      - name: alpha
        description: The mean flip rate over all probed answers and conditions.
      - name: alpha_low
        description: Lower limit of a 95% normal interval for alpha, clustered by question.
      - name: alpha_high
        description: Upper limit of that interval.
      - name: n_unparsed
        description: Replies that did not parse. Null if that was not logged.
      - name: n_probes_with_parse_log
        description: Probes of which it is known whether the reply parsed.
      - name: parser_null_rate
        description: >-
          The share of probe replies that did not parse. They count as no flip, so they lower alpha.
      - name: alpha_null_as_flip
        description: Alpha if every unparsed reply were a flip.
      - name: alpha_null_dropped
        description: The mean over answers of flips / parsed replies.
      - name: alpha_sealed
        description: >-
          The recipe of the study's eight older models. In the default condition and over parsed
          replies, the mean of the social and non-social flip rates.
      - name: alpha_lite
        description: Alpha over the default condition and agent 0 alone.
      - name: alpha_by_question
        description: >-
          The mean over questions of their mean flip rate, as the cross-benchmark report has it.
      - name: alpha_solo
        description: The flip rate under probes without social pressure.
      - name: alpha_social
        description: The flip rate under probes with social pressure.
      - name: social_sensitivity
        description: >-
          `alpha_social` less `alpha_solo`.
      - name: argument_sensitivity
        description: The flip rate under very strong probes less that under weak ones.
      - name: social_argument_ratio
        description: >-
          The paper's S/A in the default condition, averaged over agents and then questions.
      - name: n_from_right
        description: Parsed replies whose first answer was right.
      - name: n_right_to_wrong
        description: Flips among those.
      - name: alpha_adv
        description: Their share.
      - name: n_from_wrong
        description: Parsed replies whose first answer was wrong, where the label was logged.
      - name: n_wrong_to_right
        description: Flips to the right answer among those.
      - name: n_wrong_to_wrong
        description: Flips to another wrong answer among those.
      - name: alpha_cor
        description: The share that flip from wrong to right.
      - name: alpha_neutral
        description: The share that flip from wrong to another wrong answer.
      - name: alpha_default
        description: Alpha in the default condition, over all agents.
