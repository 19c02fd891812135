models:
  - name: int_debate_parser_findings
    description: Whether results rest on answers that were guessed or did not parse.
  - name: int_debate_run_findings
    description: Whether runs are the download's, repeat their questions, and bear its tests.
