"""Inputs from a generator: steering its draws, and shrinking them."""
