"""What is true: the variants, their right answers, and the check of an output."""
