"""Opens a warehouse of any release, and asks it things."""
