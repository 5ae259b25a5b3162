"""Look for one small edit with which a failing program passes."""
