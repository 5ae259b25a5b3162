"""What a shape is, and how to find a small valid one and make its input.

A shape gives a pattern and a bound to each site: each place where a program draws or reads a value.
"""
