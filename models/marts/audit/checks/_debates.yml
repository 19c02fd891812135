models:
  - name: int_check_debate_endpoint_flips_sign
    description: Does a net gain keep its sign at another endpoint round?
  - name: int_check_debate_tie_rule_flips_sign
    description: Does a net gain keep its sign under another tie rule?
  - name: int_check_unparsed_answers
    description: Could the agents' answers be parsed, in every arm alike?
