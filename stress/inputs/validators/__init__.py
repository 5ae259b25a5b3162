"""A validator as a maker of inputs, and as what tells a problem's bounds.

A testlib validator can run *backwards*, when it draws each value that it would read. We can also
*listen* to it, when it prints each value that it reads.
"""
