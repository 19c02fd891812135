models:
  - name: roles_prompts
    description: One row per prompt that the Roles release used on SciBench, beside its Omni-MATH-2 twin.
    data_tests:
      - unique_key:
          name: roles_prompts_has_one_row_per_key
          arguments:
            columns: [release_root, prompt_name]
    columns:
      - name: release_root
        description: The folder of the release. Empty if it is the folder built.
      - name: prompt_name
        description: The authors' name, which starts with the arm.
      - name: omnimath_chars
        description: The length of the Omni-MATH-2 text. Null if there is none of this name.
      - name: omnimath_sha256_12
        description: The start of its SHA-256.
      - name: scibench_chars
        description: The length of the SciBench text.
      - name: scibench_sha256_12
        description: The start of its SHA-256.
      - name: is_identical
        description: Whether the two texts are equal. Null without both.
