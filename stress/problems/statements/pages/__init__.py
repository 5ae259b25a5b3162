"""Read a statement, however it was saved, into a `Page`.

Each form becomes a list of blocks: `from_markdown`, `from_html` and `from_copy`. Then `sections`
sorts the blocks by their headings, and `paragraphs` writes those that are kept as plain text.
"""
