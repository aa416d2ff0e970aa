"""Frozen values and errors that every other layer speaks in."""
