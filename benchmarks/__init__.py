"""Speed and accuracy against peers. Run one with `python -m benchmarks.NAME`."""
