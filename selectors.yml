# dbt 1.11 ends in a traceback if an exposure is selected when intake refuses a folder. Exposures
# build nothing, so they are left out of the default selection.
selectors:
  - name: everything_built
    default: true
    definition:
      union:
        - fqn:*
        - exclude:
            - resource_type:exposure
