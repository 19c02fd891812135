"""The language in which rolecall.yml names files and picks values, for any format that has keys."""
