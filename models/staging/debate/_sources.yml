sources:
  - name: debate_landing
    description: What intake landed from files in DebateLedger's layouts.
    tables:
      - name: debate_records
        description: One record per row of every kind of debate file. The file's format gives the kind.
