"""The subcommands of `rolecall export`, laid out as in `rolecall.cli.commands`."""
