"""Large inputs: how their shapes are planned, and the same shapes at other sizes.

They come from constraints, from a validator that runs backwards, or from a *stretched* generator,
whose draws get higher bounds.
"""
