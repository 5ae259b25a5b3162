"""What people write: right solvers, one algorithm a file, and wrong ones in `mistakes`."""
