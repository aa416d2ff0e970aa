"""How alike two stemmata are, and where they differ."""
