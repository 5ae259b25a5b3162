"""Show a Result. Nothing else in the project prints."""
