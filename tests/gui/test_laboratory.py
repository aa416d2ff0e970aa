import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QMessageBox, QToolBar

from stemmagui.gui.laboratory import window
from stemmagui.gui.laboratory.window import LaboratoryWindow
from stemmagui.laboratory.experiment import experiment
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.project.state import Project

BOOK = "en\tit\nscribe\tcopista\ncodex\tcodice\nlacuna\tlacuna\n"


@pytest.fixture
def lab(workspace, qtbot, settle, tmp_path):
    window = LaboratoryWindow(workspace)
    window.show()
    (tmp_path / "book.tsv").write_text(BOOK, "utf-8")
    window.open_files([tmp_path / "book.tsv"])
    settle()
    yield window
    window.close()


def trigger(lab, name):
    actions = lab.findChild(QToolBar).actions()
    next(a for a in actions if a.text().replace("&", "").startswith(name)).trigger()


def untick(ticks, row):
    ticks.item(row).setCheckState(Qt.CheckState.Unchecked)


def test_the_example_is_ranked_and_drawn(lab, settle):
    trigger(lab, "Example")
    settle()
    best, found = experiment(lab.text, list(METRICS)).ranking()[0]
    table = lab.results.ranking
    assert table.rowCount() == 13
    assert [table.item(0, column).text() for column in (0, 1)] == [best, f"{found.value:.2f} %"]
    assert len(lab.results.chart.curves.pairs) == 30
    assert not lab.grab().isNull()


def test_clicking_a_point_shows_the_mistakes(lab, qtbot, settle):
    for row, name in enumerate(METRICS):
        if name != "lv":
            untick(lab.controls.metrics, row)
    settle()
    chart, table = lab.results.chart, lab.results.mistakes.table
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=chart.position(("lv", (0, 1))).toPoint())
    settle()
    cells = [table.item(0, column).text() for column in range(5)]
    assert cells == ["line 2", "3 of 3", "scribe", "copista", "codice"]
    assert "6 comparisons" in lab.results.mistakes.caption.text()
    qtbot.keyClick(chart, Qt.Key.Key_Right)
    assert chart.spot == ("lv", (1, 0))


def test_a_bin_without_comparisons_is_empty(lab, settle):
    lab.results.lengths.setCurrentIndex(lab.results.lengths.findData("2 to 4"))
    settle()
    assert lab.results.ranking.rowCount() == 0
    assert not lab.grab().isNull()


def test_one_language_is_explained_and_shows_no_old_figures(lab, settle):
    untick(lab.controls.languages, 0)
    settle()
    assert "At least two languages" in lab.caption.text()
    assert lab.results.chart.curves is None
    assert not any(action.isEnabled() for action in lab.exports)


def test_cancel_and_resume(lab, settle):
    lab.controls.transliterate.click()
    assert not lab.results.isEnabled()
    lab.activity.cancel.click()
    settle()
    assert lab.runner.findings is None
    lab.activity.resume.click()
    settle()
    assert not lab.runner.findings.transliterated
    assert lab.results.isEnabled()


def test_a_bad_file_leaves_the_findings(lab, settle, tmp_path):
    (tmp_path / "one.txt").write_text("en\nalone\n", "utf-8")
    lab.open_files([tmp_path / "one.txt"])
    settle()
    assert "only one language" in lab.findChild(QMessageBox).text()
    assert lab.runner.findings.text.name == "book.tsv"


def test_the_tradition_follows_the_open_project(lab, workspace, settle):
    texts = [f"in principio erat {word} et erat".split() for word in ("verbum", "uerbum", "sermo")]
    workspace.open(Project(Source("John", Collation.from_texts("ABC", texts))))
    trigger(lab, "My Tradition")
    settle()
    assert "John: 3 witnesses × 2 passages" in lab.caption.text()
    lab.controls.passage.setValue(2)
    settle()
    workspace.edit("Exclude C", workspace.project.with_excluded({"C"}))
    settle()
    assert lab.runner.findings.text.summary == "John: 2 witnesses × 3 passages"


@pytest.mark.parametrize(
    ("action", "file", "expected"),
    [("Export Table", "out.csv", "lv,all,en,it,66.6667"), ("Export Chart", "out.svg", "en → it")],
)
def test_export(lab, settle, tmp_path, monkeypatch, action, file, expected):
    monkeypatch.setattr(window, "ask_where_to_save", lambda *_: tmp_path / file)
    trigger(lab, action)
    settle()
    assert expected in (tmp_path / file).read_text("utf-8")


def test_closing_stops_the_work(settle, qtbot, workspace):
    other = LaboratoryWindow(workspace)
    other.show()
    qtbot.waitUntil(lambda: other.runner.background.busy or other.runner.findings is not None)
    with qtbot.waitSignal(other.destroyed):
        other.close()
        assert not other.runner.background.busy
    workspace.changed.emit()
    settle()


def test_every_control_has_a_tooltip(lab):
    controls = [*lab.findChildren(QComboBox), *lab.findChildren(QAbstractButton)]
    controls += [lab.controls.metrics, lab.controls.languages, lab.controls.passage]
    assert all(c.toolTip().endswith(".") for c in controls if c.isVisible())
