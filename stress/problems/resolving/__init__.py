"""Turn the options into a Target, once. Each option is used or refused."""
