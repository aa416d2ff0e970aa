import json
import shutil
import subprocess

import dendropy
import numpy as np
import pytest

import stemmagui
from stemmagui import Distances, Recipe, Source
from stemmagui.analysis.network import NetworkSettings
from stemmagui.cli.main import run
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.formats.writers.distances import distance_notices
from stemmagui.project.state import Project
from stemmagui.project.storage import project_bytes
from stemmagui.runtime.files import bundled
from tests.networks import matrix_of, noisy

EXAMPLE = bundled("resources/example/collation.tsv")
AWKWARD = Distances(("a", "A", "P. Ant.", "β'", "1739", "2", "TheodoreOfMopsuestia"), noisy(7, 0))


def answer(capsys, *arguments):
    assert run([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def consumer(folder, *command, answers=""):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, cwd=folder, input=answers, capture_output=True, text=True)


def test_the_command_gives_what_the_api_does_and_writes_every_format(capsys, tmp_path):
    openings = {".svg": b"<svg", ".pdf": b"%PDF", ".png": b"PNG", ".nex": b"#NEXUS"}
    outputs = [f"--output={tmp_path}/n{suffix}" for suffix in openings]
    found = answer(capsys, "network", EXAMPLE, *outputs)
    network = stemmagui.network(stemmagui.read(EXAMPLE))
    assert network.measure.startswith("Differing places")
    assert (found["fit"], found["delta"]) == (network.fit, network.delta)
    assert found["splits"] == [
        {"witnesses": list(split.witnesses), "weight": split.weight} for split in network.splits
    ]
    for suffix, opening in openings.items():
        assert opening in (tmp_path / f"n{suffix}").read_bytes()[:200]


def test_a_project_brings_its_settings_and_options_override_them(capsys, tmp_path):
    source, path = stemmagui.read(EXAMPLE), tmp_path / "p.stemma"
    project = Project(source, network=NetworkSettings("ncd"), network_style=NetworkStyle(hidden=50))
    path.write_bytes(project_bytes(project))
    by_compression = stemmagui.network(source, Recipe(distance="ncd")).fit
    assert answer(capsys, "network", path, "-o", tmp_path / "n.svg")["fit"] == by_compression
    assert "Hidden: the weakest" in (tmp_path / "n.svg").read_text("utf-8")
    assert stemmagui.network(stemmagui.read(path)).fit == by_compression
    plain = answer(capsys, "network", path, "--distance", "mismatch")["fit"]
    assert plain == stemmagui.network(source).fit != by_compression


@pytest.mark.parametrize(
    "option", ["--hide=101", "--least-places=-1", "--least-places=99999", "-on.txt"]
)
def test_bad_options_are_refused(option, capsys):
    assert run(["network", str(EXAMPLE), option]) == 2
    assert not capsys.readouterr().out


@pytest.mark.parametrize("suffix", [".nex", ".phy"])
def test_distances_read_back(capsys, tmp_path, suffix):
    found = answer(capsys, "distances", EXAMPLE, "--distance=mismatch", f"-o{tmp_path}/d{suffix}")
    back = stemmagui.read(tmp_path / f"d{suffix}").distances
    assert list(back.witnesses) == found["witnesses"]
    assert back.values == pytest.approx(np.array(found["distances"]), abs=1e-9)


def test_trees_distances_and_splits_have_the_same_names(tmp_path):
    exports = {
        "tree": stemmagui.infer(AWKWARD.select(range(6, -1, -1)), Recipe("nj")).stemma,
        "distances": AWKWARD,
        "splits": stemmagui.network(AWKWARD),
    }
    for name, what in exports.items():
        stemmagui.export(what, path := tmp_path / f"{name}.nex")
        [taxa] = dendropy.DataSet.get(path=path, schema="nexus").taxon_namespaces
        assert set(taxa.labels()) == {"a_2", *AWKWARD.witnesses[1:]}
    assert "a as a_2" in distance_notices(AWKWARD, ".nex")[0].text
    assert consumer(tmp_path, "NCLconverter", "distances.nex").returncode == 0


def test_an_unknown_distance_is_marked_in_nexus_and_owned_up_to_in_phylip(tmp_path):
    values = noisy(4, 0)
    values[0, 1] = values[1, 0] = np.nan
    distances = Distances(("A", "a", "P. Ant.", "β"), values)
    stemmagui.export(distances, tmp_path / "d.nex")
    assert np.isnan(stemmagui.read(tmp_path / "d.nex").distances.values).sum() == 2
    assert "estimates" in distance_notices(distances, ".phy")[-1].text
    stemmagui.export(distances, tmp_path / "d.phy")
    consumer(tmp_path, "phylip", "neighbor", answers="d.phy\nY\n")
    tree = (tmp_path / "outtree").read_text("utf-8")
    assert all(f"{name}:" in tree for name in ("A", "a", "P._Ant.", "β"))


def test_phangorn_reads_the_splits(tmp_path):
    distances = Distances(tuple("ABCDEFGH"), noisy(8, 1))
    stemmagui.export(
        network := stemmagui.network(Source("", distances=distances)), tmp_path / "n.nex"
    )
    script = (
        "if (!requireNamespace('phangorn')) quit(status = 3); library(phangorn); "
        "cat(as.matrix(cophenetic(read.nexus.splits('n.nex'))))"
    )
    if (read := consumer(tmp_path, "Rscript", "-e", script)).returncode == 3:
        pytest.skip("phangorn is not installed")
    sides = {frozenset(map("ABCDEFGH".index, s.witnesses)): s.weight for s in network.splits}
    assert np.array(read.stdout.split(), float) == pytest.approx(matrix_of(sides, 8).ravel(), 1e-5)
