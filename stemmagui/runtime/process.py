"""Work in a process of its own, where it cannot hold the window's GIL and can be ended at once."""

import multiprocessing
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

Answer = TypeVar("Answer")

_LOOK_INTERVAL = 0.02  # seconds between two looks at Cancel


def in_own_process(work: Callable[[Job], Answer], job: Job) -> Answer:
    """`work` and its answer must be fit to be pickled."""
    context = multiprocessing.get_context("spawn")
    listening, speaking = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, speaking), daemon=True)
    with listening:
        with speaking:
            process.start()
        try:
            while not listening.poll(_LOOK_INTERVAL):
                job.check()
            outcome: Answer | Exception = listening.recv()
        except EOFError as error:
            raise StemmaError("The work broke off, most likely for lack of memory.") from error
        finally:
            process.kill()
            process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(work: Callable[[Job], object], speaking: Connection) -> None:
    try:
        speaking.send(work(Job()))
    except (StemmaError, MemoryError) as error:
        speaking.send(error)
    except Exception:
        speaking.send(RuntimeError(traceback.format_exc()))
