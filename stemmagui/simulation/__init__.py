"""Artificial traditions with a known stemma."""
