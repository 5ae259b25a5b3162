"""The spread: inputs that take each name to both ends of its range, and to each order between.

Sizes only go up to a few hundred here, since the large inputs take them further.
"""
