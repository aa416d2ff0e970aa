import warnings

import pytest
from lxml import etree

import stemmagui
from stemmagui.cli.main import run
from stemmagui.project.storage import load_project
from tests.stemmata import grown

TABLE = "A\tB\tC\tD\tE\n" + "x\tx\ty\ty\ty\n" * 3 + "x\tx\tx\tz\tz\n" * 3 + "p\tq\tr\ts\tt\n"


def folds(path):
    return etree.parse(path).xpath("//*[local-name()='text'][@class='fold']//text()")


@pytest.fixture
def infer(tmp_path):
    (table := tmp_path / "t.tsv").write_text(TABLE)
    return lambda *more: run(["infer", str(table), "--method", "nj", *map(str, more)])


def test_the_figure_is_saved_with_the_project_and_drawn_again_from_it(infer, tmp_path):
    saved, first, second, third = (tmp_path / n for n in ("p.stemma", "1.svg", "2.svg", "3.svg"))
    options = "--layout radial --branch-lengths --colour-by family --fold-branch West=D,E"
    assert infer(*options.split(), "-o", saved, "-o", first) == 0
    style = load_project(saved).project.style
    assert (style.layout, style.branch_lengths, folds(first)) == ("radial", True, ["West (2)"])
    assert run(["infer", str(saved), "-o", str(second)]) == 0
    source = stemmagui.read(saved)
    stemmagui.export(stemmagui.infer(source).stemma, third, source)
    assert first.read_bytes() == second.read_bytes() == third.read_bytes()


def test_a_family_with_an_unknown_siglum_is_refused(infer, capsys):
    assert infer("--fold", "West=D,Q") == 2
    assert "no witness Q for West" in capsys.readouterr().err


def test_a_figure_too_wide_for_its_column_is_announced(infer, tmp_path, capsys):
    assert infer("--layout", "radial", "--width", 20, "-o", tmp_path / "s.svg") == 0
    assert "too much for the column of 20 mm" in capsys.readouterr().err
    with pytest.warns(UserWarning, match="too much for an A4 page"):
        style = stemmagui.FigureStyle(layout="radial")
        stemmagui.export(grown(400, 0), tmp_path / "s.svg", style=style)


def test_pdf_and_tikz_have_the_same_pages(tmp_path):
    with warnings.catch_warnings(action="error", category=UserWarning):
        for name in "s.pdf", "s.tex":
            stemmagui.export(grown(900, 0), tmp_path / name)
    pictures = (tmp_path / "s.tex").read_text("utf-8").count(r"\begin{tikzpicture}")
    assert (tmp_path / "s.pdf").read_bytes().count(b"/Type /Page\n") == pictures > 1
