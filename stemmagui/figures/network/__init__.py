"""A split network as a figure."""
