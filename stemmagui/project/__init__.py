"""The editor's work: decisions, undo, saving and loading."""
