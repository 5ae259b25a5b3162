"""From N, reach K. Only this package imports `oracle` and `solvers`."""
