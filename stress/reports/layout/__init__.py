"""Turn a Result into labelled lines. The terminal and the HTML page only style them."""
