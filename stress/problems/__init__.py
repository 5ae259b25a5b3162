"""A problem is limits, sources and a judge: from options, a folder or a collection."""
