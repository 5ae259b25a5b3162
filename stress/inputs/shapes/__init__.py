"""Inputs at a problem's limits, from a validator run backwards or a stretched generator."""
