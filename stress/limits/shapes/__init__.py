"""Large inputs: their shapes, and the same shapes at other sizes."""
