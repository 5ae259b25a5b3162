"""Hide-and-seek problems: get from N to K. Only this package imports `oracle` and `solvers`."""
