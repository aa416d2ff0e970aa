"""Znamenskij's experiment: string metrics tried on a parallel text."""
