"""From a stemma to the texts of its copies, and to the errors that prove it."""
