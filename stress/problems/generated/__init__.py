"""Any problem, from a generator of inputs and a reference solution."""
