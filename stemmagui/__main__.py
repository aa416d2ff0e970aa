"""Starts a command if one is named, and otherwise the window."""

import gc
import os
import sys


def tune_python() -> None:
    # Our own threads fill the cores; idle BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A full collection stops every thread while it walks the libraries' objects, so make it rare.
    gc.set_threshold(10_000, 10, 1000)


def main() -> None:
    tune_python()
    from stemmagui.cli.main import names_command, run, window_arguments

    arguments = sys.argv[1:]
    if names_command(arguments):
        status = run(arguments)
        gc.freeze()  # or Python would walk them all once more on its way out
        sys.exit(status)
    inputs, reference = window_arguments(arguments)
    from stemmagui.gui.application import run_window

    sys.exit(run_window(inputs, reference))


if __name__ == "__main__":
    import multiprocessing

    multiprocessing.freeze_support()
    main()
