"""Readies a collation for a method: normalisation and imputation."""
