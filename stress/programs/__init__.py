"""Run a program on an input. Nothing here knows any problem."""
