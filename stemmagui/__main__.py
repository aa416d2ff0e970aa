"""Starts a command if one is named, and otherwise the window."""

import os
import sys


def main() -> None:
    # Our own threads fill the cores; idle BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from stemmagui.cli.main import names_command, run, window_arguments

    arguments = sys.argv[1:]
    if names_command(arguments):
        sys.exit(run(arguments))
    inputs, reference = window_arguments(arguments)
    from stemmagui.gui.application import run_window

    sys.exit(run_window(inputs, reference))


if __name__ == "__main__":
    main()
