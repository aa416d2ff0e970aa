"""Distances between texts: compression and string metrics."""
