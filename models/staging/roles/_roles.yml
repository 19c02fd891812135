models:
  - name: stg_roles__records
    description: >-
      One row per readable line of a Roles trace, with its run and why it is set aside, if it is.
  - name: stg_roles__trajectories
    description: One row per Roles run that was kept, in the staging contract.
  - name: stg_roles__model_calls
    description: One row per turn and per verdict, each of which is a call of a model.
  - name: stg_roles__messages
    description: One row per role message of a kept run, in the staging contract.
  - name: stg_roles__evaluator_calls
    description: One row per verdict of a kept run, in the staging contract.
  - name: stg_roles__enforcement_events
    description: One row per validation attempt of a kept run, in the staging contract.
  - name: stg_roles__adjudication_keys
    description: One row per line of an adjudication key.
  - name: stg_roles__adjudication_judgements
    description: One row per line of a file of judge's votes.
  - name: stg_roles__adjudication_transcripts
    description: One row per line of a file of blinded transcripts.
  - name: stg_roles__adjudication_items
    description: One row per item that any of the three adjudication files mentions.
  - name: stg_roles__record_fates
    description: One row per readable Roles record, loaded or set aside.
  - name: stg_roles__arms
    description: One row per arm of the Roles study.
  - name: stg_roles__collections
    description: One row per collection of the Roles release.
  - name: stg_roles__release_files
    description: One row per core table of the authors' that the folder holds, readable or not.
  - name: stg_roles__release_column_faults
    description: One row per column of such a table that is missing, unknown or of another type.
  - name: stg_roles__adjudication_votes
    description: One row per judge's vote that was kept, in the staging contract.
