"""The root's questions, the descripti and the mixtures, in the window and the report."""

from dataclasses import replace

import pytest

from stemmagui.gui import runner
from stemmagui.model.claims import Descriptus, Question
from stemmagui.model.errors import Notice
from stemmagui.model.verdicts import Verdict
from stemmagui.report.html import report_bytes
from tests.claims import CLAIMS, STEMMA
from tests.gui.bench import Editor

TABLE = """A,B,C,M,U,V
sol,sol,sol,mare,mare,mare
luna,nox,nox,luna,luna,luna
a<b,a<b,terra,terra,terra,terra
et,et,et,et,et,et
rex,rex,rex,rex,dux,dux
"""
QUESTIONS = (
    Question(2, 3, (tuple("AB"), tuple("CMUV"))),
    Question(0, 1, (tuple("ABC"), tuple("MUV"))),
)


@pytest.fixture
def editor(window, qtbot, settle, tmp_path, monkeypatch):
    claims = replace(
        CLAIMS,
        rooting=replace(CLAIMS.rooting, questions=QUESTIONS),
        descripti=(Descriptus("U", "V", 90), Descriptus("U", "M", 87, (0,), (3,))),
    )
    analyse, warning = runner.analyse, Notice("Not tree-like.", "warning")
    monkeypatch.setattr(
        runner,
        "analyse",
        lambda *args: replace(analyse(*args), stemma=STEMMA, claims=claims, notices=(warning,)),
    )
    (path := tmp_path / "six.csv").write_text(TABLE, "utf-8")
    window.start([path], None)
    settle()
    return Editor(window, qtbot, settle)


def test_questions_are_skipped_answered_and_undone(editor, qtbot, settle):
    editor.click(editor.window.score.settle)
    box, space = editor.tabs.orientation.question, editor.space
    assert "<b>a&lt;b</b> et" in box.readings[0].text() and "A, B" in box.readings[0].text()
    qtbot.keyClick(box, "s")
    qtbot.keyClick(box, "2")
    qtbot.keyClick(box, "2")  # too soon: the next question has not been seen
    settle()
    assert space.project.verdicts == (Verdict(0, "mare", original=False),)
    editor.click(box.answers[0])
    assert space.project.verdicts[1] == Verdict(2, "a<b", original=False)
    assert not box.isVisible()
    space.undo()
    settle()
    assert box.isVisible() and box.asked.places == range(2, 3)


def test_a_rival_becomes_the_editors_choice_even_if_it_is_collapsed(editor, settle):
    space, panel = editor.space, editor.turn_to(editor.tabs.orientation)
    space.edit("", replace(space.project, style=replace(space.project.style, least_support=80)))
    assert not panel.unset.isEnabled()
    assert panel.roots.texts() == ["20% as drawn", "18% on the branch to A, B", "12% at C itself"]
    editor.click_item(panel.roots, 1)
    editor.click(panel.adopt)
    assert space.project.archetype.sides == (tuple("AB"), tuple("CMUV"))
    assert "editor’s choice" in panel.summary.text() and not panel.question.isVisible()
    assert "Root: your choice" in editor.window.score.findings.text()
    editor.click(panel.unset)
    assert "uncertain" in panel.summary.text()


def test_an_uncertain_root_is_provisional_once_it_is_kept_or_edited(editor, settle):
    editor.click(editor.turn_to(editor.tabs.hypotheses).keep)
    editor.window.stemma.commands["Edit This Stemma"].trigger()
    settle()
    project = editor.space.project
    assert not project.draft.rooted and not project.hypotheses[0].stemma.rooted
    assert not editor.window.stemma.estimate.view.drawing.frames


def test_a_click_on_a_descriptus_lists_its_readings(editor):
    view, pane = editor.window.stemma.estimate.view, editor.window.descripti
    editor.click(view.viewport(), view.mapFromScene(*view.drawing.frames["M"].middle))
    assert pane.isVisible() and pane.claim.copy == "M"
    assert pane.shared.readings.wording(0).reading == "mare"
    against = pane.mended.readings.wording(0)
    assert (against.reading, "dux" in against.remark) == ("rex", True)
    pane.eliminate.click()
    assert editor.space.project.eliminated == {"M"}


def test_mixtures_have_their_manner_and_readings(editor, settle):
    editor.window.tabs.setCurrentWidget(pane := editor.window.contamination)
    settle()
    assert "by correction throughout, in 40%" in pane.caption.text()
    assert [pane.readings.readings.wording(row).reading for row in (0, 1)] == ["nox", "terra"]
    pane.choice.setCurrentIndex(1)
    assert pane.choice.currentText() == "V, perhaps also from A"
    assert pane.caption.text().startswith("Suspected")


def test_the_panel_and_the_report_give_the_warning_and_the_doubt(editor):
    panel, space = editor.window.score, editor.space
    assert panel.warnings.isVisible() and "Not tree-like." in panel.warnings.text()
    assert not panel.notes.isVisible() and not editor.window.runs.isVisible()
    assert panel.findings.text().startswith(
        "Firm groups: 1 of 2. Root: uncertain, 20% probable. Extant exemplars: U."
    )
    report = report_bytes(space.project, space.result).decode()
    assert report.index("Not tree-like.") < report.index("<h2>Method")
    assert "editor’s choice" not in report
    for words in "probability of 20%", "M descends from U: probability 87%", "not drawn: A → V":
        assert words in report
