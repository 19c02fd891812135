"""A simulator of the Roles study: planner, executor and reviewer in six arms."""
