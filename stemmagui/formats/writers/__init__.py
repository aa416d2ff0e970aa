"""A writer for each format in which a collation is exported."""
