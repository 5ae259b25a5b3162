"""Start child processes, hold them to limits, and leave none behind."""
