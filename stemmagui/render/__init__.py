"""Paints figures with Qt: screen, PDF and PNG."""
