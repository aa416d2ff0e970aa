import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.source import ImportSettings


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a file, and reads it with these settings."""

    def read(content, name="collation.dat", **settings):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source([path], ImportSettings(**settings))

    return read
