groups:
  # One group, because dbt lets only its own members read a private model, and every layer reads
  # the private models of those before it.
  - name: rolecall
    description: The warehouse. Its marts are public, and all that leads to them is private.
    owner:
      name: rolecall
