"""The stemma on screen, and its editor."""
