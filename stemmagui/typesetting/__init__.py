"""The text with its critical apparatus, on screen and in files."""
