"""Who says what is right. Each judge runs the program, and rules on each input."""
