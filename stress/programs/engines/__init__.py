"""The ways to run a program on an input, and the sessions that keep them open."""
