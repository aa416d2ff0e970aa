"""Dialogs that show how a file was read, and let the editor correct it."""
