"""Threads, compiled kernels and files."""
