"""Drawings as plain shapes, laid out once for screen and print."""
