import errno
import os

import pytest

from stemmagui.model.errors import FileError
from stemmagui.runtime.files import write_files
from stemmagui.runtime.job import Job


def test_map_keeps_the_order_and_passes_errors_on():
    assert Job(threads=4).map("", lambda x: x * x, range(50)) == [x * x for x in range(50)]
    with pytest.raises(ZeroDivisionError):
        Job(threads=4).map("", lambda x: 1 / (x - 20), range(50))


def test_one_unwritable_file_leaves_the_others_as_they_were(tmp_path):
    kept = tmp_path / "kept.nwk"
    kept.write_bytes(b"old")
    with pytest.raises(FileError, match=r"new\.svg: No such file"):
        write_files({kept: b"new", tmp_path / "absent" / "new.svg": b"new"})
    assert kept.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [kept]


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"tree\.nwk: No space left"):
        write_files({tmp_path / "tree.nwk": b"new"})
    assert not list(tmp_path.iterdir())
