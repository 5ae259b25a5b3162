"""Where inputs come from. Each source makes them, and smaller ones from a given one."""
