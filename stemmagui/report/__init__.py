"""The method paragraph and the report."""
