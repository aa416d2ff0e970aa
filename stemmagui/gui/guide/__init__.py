"""What a newcomer is told: the welcome, the tour, and the next step with a file."""
