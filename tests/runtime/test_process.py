import multiprocessing
import os
import time

import pytest

from stemmagui.formats import reading
from stemmagui.model.errors import CancelledError, FileError, StemmaError
from stemmagui.runtime.job import Job
from stemmagui.runtime.process import in_own_process
from tests.sources import CASES


class Apart(Job):
    def apart(self, work):
        return in_own_process(work, self)


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(reading, "_LARGE", 0)
    yield
    assert not multiprocessing.active_children()


def test_a_file_reads_the_same_in_a_process_of_its_own():
    paths = [CASES / "03_lacuna_span.xml"]
    here, there = reading.read_source(paths), reading.read_source(paths, job=Apart())
    assert there.collation.checksum == here.collation.checksum
    assert (there.notices, there.chosen, there.paths) == (here.notices, here.chosen, here.paths)


def test_its_refusal_names_the_file_and_the_place(tmp_path):
    (path := tmp_path / "twice.tsv").write_text("A\tA\tB\nrex\trex\tlex\nest\test\test\n")
    with pytest.raises(FileError, match="duplicate") as refusal:
        reading.read_source([path], job=Apart())
    assert (refusal.value.file, refusal.value.where) == (str(path), "line 1, column 2")


def sleeping(_):
    time.sleep(3600)


def dying(_):
    os._exit(1)


def faulty(_):
    return 1 / 0


def test_cancel_ends_work_that_never_looks_at_it():
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        in_own_process(sleeping, job)


def test_a_process_that_dies_gives_a_message():
    with pytest.raises(StemmaError, match="broke off"):
        in_own_process(dying, Job())


def test_a_fault_of_the_program_keeps_its_traceback():
    with pytest.raises(RuntimeError, match=r"(?s)in faulty.*ZeroDivisionError"):
        in_own_process(faulty, Job())
