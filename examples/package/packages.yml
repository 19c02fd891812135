packages:
  # Or, in place of `local`, the repository's URL under `git` and a commit under `revision`.
  - local: ../..
