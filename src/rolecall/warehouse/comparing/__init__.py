"""What a warehouse says about two systems. Every figure is read from a mart."""
