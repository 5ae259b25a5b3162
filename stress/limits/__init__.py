"""The check at a problem's limits, which follows a pass on small inputs."""
