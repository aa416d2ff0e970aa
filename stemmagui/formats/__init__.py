"""Readers and writers of editors' files."""
