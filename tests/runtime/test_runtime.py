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


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_writing_through_a_link_keeps_the_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real.stemma", tmp_path / "link.stemma"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_files({link: b"new"})
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    kept = tmp_path / "kept.nwk"
    kept.write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # the superuser may write anything
    with pytest.raises(FileError, match=r"kept\.nwk: The file is read-only"):
        write_files({kept: b"new"})
    assert kept.read_bytes() == b"old" and list(tmp_path.iterdir()) == [kept]
