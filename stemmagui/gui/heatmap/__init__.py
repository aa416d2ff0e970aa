"""The map of readings and missing text."""
