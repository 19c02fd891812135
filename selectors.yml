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

  - name: core
    description: The core marts, what they are made from, and their tests.
    definition: {method: fqn, value: marts.core, parents: true}

  - name: roles
    description: The tables and checks of the Roles study, and what they are made from.
    definition: {method: fqn, value: marts.studies.roles, parents: true}

  - name: routing
    description: The tables and checks of RoleRouteBench, and what they are made from.
    definition: {method: fqn, value: marts.studies.routing, parents: true}

  - name: debate
    description: The tables, checks and fits of DebateLedger, and what they are made from.
    definition:
      union:
        - {method: fqn, value: marts.studies.debate, parents: true}
        - {method: fqn, value: marts.studies.fits, parents: true}
