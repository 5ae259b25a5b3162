"""Work out which problem a solution is for, resolve the options, and build the Problem."""
