"""Aligns transcriptions word by word."""
