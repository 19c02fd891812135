data_tests:
  - name: debate_votes_match_stored_flags
    description: >
      Recounted under the rules of the program that wrote it, each debate has the majorities and
      flags that it stored. If not, its answers or its flags were altered.
  - name: debate_stored_values_agree
    description: >
      Feature rows agree with their traces, stored flip rates with their replies, and stored grades
      of numeric answers with a comparison as text. Where they do not, the recount was used.
  - name: debate_ledger_matches_trajectories
    description: Every debate is in the ledger, a collapse is `lost`, and a correction `recovered`.
  - name: debate_family_tests_are_sound
    description: >
      An exact test counts every order of its families, no model counts twice, and published values
      share a cohort only with the study's own runs.
