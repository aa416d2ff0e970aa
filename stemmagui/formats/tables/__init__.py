"""Collations laid out as tables: delimited text and workbooks."""
