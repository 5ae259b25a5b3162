"""What a check is asked to do, and how much work it may spend."""
