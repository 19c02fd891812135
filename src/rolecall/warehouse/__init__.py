"""The warehouse file: building it safely, and opening it."""
