import os
from pathlib import Path

import pytest
from hypothesis import settings

from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import read_stemma

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Others' data, which is kept beside the project and never in it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the benchmark data in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def heinrichi(shared):
    return read_source([shared / "data/heinrichi/heinrichi_aligned.csv"])


@pytest.fixture(scope="session")
def heinrichi_truth(shared):
    return read_stemma(shared / "data/heinrichi/heinrichi.graph")[0]
