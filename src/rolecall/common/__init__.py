"""What every other package may use: errors, the terminal, and values as safe text."""
