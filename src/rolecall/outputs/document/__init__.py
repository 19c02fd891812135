"""A result is described once, as the blocks of `model`. The other modules are its four forms."""
