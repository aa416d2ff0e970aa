"""Where the editor weighs the readings, judges them, and keeps the work."""
