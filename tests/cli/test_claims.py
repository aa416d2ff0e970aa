import json

import stemmagui
from stemmagui.cli.main import run
from stemmagui.runtime.files import bundled

EXAMPLE = bundled("resources/example/collation.tsv")


def inferred(capsys, *options):
    assert run(["infer", str(EXAMPLE), "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_infer_gives_the_claims_of_the_run(capsys):
    data, claims = inferred(capsys), stemmagui.infer(stemmagui.read(EXAMPLE)).claims
    assert (data["root"], data["root_probability"]) == ("inferred", claims.rooting.probability)
    assert [(d["exemplar"], d["copy"], d["probability"]) for d in data["descripti"]] == [
        (d.exemplar, d.copy, d.probability) for d in claims.descripti
    ]
    extant = {exemplar for exemplar, _ in data["edges"]}.intersection(data["witnesses"])
    assert extant and {d["exemplar"] for d in data["descripti"] if d["drawn"]} == extant
    drawn = [[one["exemplar"], one["copy"]] for one in data["mixtures"] if one["drawn"]]
    assert drawn == data["contamination"]


def test_a_method_without_a_root_gives_no_probability(capsys):
    data = inferred(capsys, "--method", "nj")
    assert (data["root"], data["root_probability"], data["descripti"]) == ("provisional", None, [])


def test_an_exported_figure_says_that_its_root_is_inferred(tmp_path):
    stemmagui.export(stemmagui.infer(stemmagui.read(EXAMPLE)).stemma, path := tmp_path / "s.svg")
    assert "with a probability of" in path.read_text("utf-8")
