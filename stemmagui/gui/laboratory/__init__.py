"""The laboratory: string metrics tried on a parallel text."""
