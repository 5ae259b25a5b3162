"""Code of ours that runs inside a generator's process. `programs/shims` has that for C++ draws."""
