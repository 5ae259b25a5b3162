"""The ways in: the command, the Python API and the pytest plugin."""
