"""rolecall: intake and a thin command line around the dbt project."""
