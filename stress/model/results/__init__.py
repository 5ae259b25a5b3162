"""What a check found, as reports read it."""
