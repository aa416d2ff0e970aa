import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QPushButton

from stemmagui.formats.reading import read_pasted, read_source
from stemmagui.gui.importing.dialog import ImportDialog
from stemmagui.gui.importing.summary import SummaryDialog, headline
from stemmagui.gui.importing.witness_text import WitnessTextDialog
from stemmagui.model.source import ImportSettings, Siglum
from tests.apparatuses import app, tei
from tests.sources import CASES, texts
from tests.traditions import source


@pytest.fixture
def previewed(qtbot):
    def wait(dialog):
        qtbot.waitUntil(lambda: dialog.headline.text() != "Reading…", timeout=60_000)
        return dialog

    return wait


@pytest.fixture
def opened(qtbot, previewed):
    def open_dialog(origin, **settings):
        dialog = ImportDialog(origin, ImportSettings(**settings))
        qtbot.addWidget(dialog)
        return previewed(dialog)

    return open_dialog


def pick(choice, title):
    choice.setCurrentIndex(choice.findText(title, Qt.MatchFlag.MatchExactly))


def visible(dialog):
    return {name for name, control in dialog.form.controls.items() if control.isVisibleTo(dialog)}


def test_only_the_settings_that_apply_are_shown_with_their_guesses(opened):
    dialog = opened([CASES / "06_corrector.xml"])
    assert visible(dialog) == {"encoding", "uncited", "layer"}
    assert dialog.form.controls["layer"].currentText() == "Guess: first hand"


def test_a_change_is_previewed_and_nothing_stale_can_be_accepted(opened, previewed):
    dialog = opened([CASES / "06_corrector.xml"])
    pick(dialog.form.controls["layer"], "after correction")
    assert not dialog.ok.isEnabled()
    assert previewed(dialog).preview.index(0, 0).data() == "νομος"
    assert dialog.source.settings == ImportSettings(layer="corrected")
    dialog.reset()
    assert previewed(dialog).preview.index(0, 0).data() == "λογος"


def test_a_file_that_failed_can_be_mended(opened, previewed):
    dialog = opened("A B\nrex xx\nest est\n")
    assert "Cannot be read" in dialog.headline.text()
    assert not dialog.ok.isEnabled()
    assert "2\trex xx" in dialog.opening.toPlainText()
    assert {"separator", "orientation"} <= visible(dialog)
    pick(dialog.form.controls["separator"], "space")
    dialog.form.controls["lacuna_markers"].setText("xx, yy")
    assert texts(previewed(dialog).source) == {"A": "rex est", "B": "? est"}
    assert dialog.ok.isEnabled()


def test_earlier_settings_are_kept(opened):
    given = {"loci": 0, "omission_markers": (), "separator": ":", "sigla": (Siglum("C", "other"),)}
    assert opened("A:B:C\nrex:rex:lex\n", **given).source.settings == ImportSettings(**given)


def test_a_siglum_can_be_made_a_hand(opened, previewed):
    dialog = opened("A,B,B2\nrex,rex,lex\nest,est,est\n")
    dialog.sigla.list.setCurrentItem(dialog.sigla.list.topLevelItem(2))
    pick(dialog.sigla.role, "the first hand of")
    assert texts(previewed(dialog).source) == {"A": "rex est", "B": "lex est"}
    assert dialog.sigla.list.topLevelItem(2).text(1) == "the first hand of B"


def test_every_control_has_a_tooltip(opened):
    dialog = opened([CASES / "01_lacuna_vs_omission.tsv"])
    controls = [
        *dialog.form.controls.values(),
        *dialog.findChildren(QPushButton),
        *dialog.findChildren(QComboBox),
    ]
    views = [
        v
        for v in dialog.findChildren(QAbstractItemView)
        if not isinstance(v, QHeaderView) and v.window() is dialog
    ]
    assert all(widget.toolTip() for widget in controls + views)


def test_the_summary_counts_and_locates(qtbot):
    assert (
        headline(source(A="a ? ? b ?", B="a - c b d"))
        == "2 witnesses, 5 places, 2 lacunae (3 cells), 1 omission"
    )
    dialog = SummaryDialog(read_pasted("A,,B\nrex,,rex\nest,<b>sic,est\n"))
    qtbot.addWidget(dialog)
    row = [dialog.notices.item(0, column).text() for column in range(3)]
    assert row == ["Skipped", "line 3, column 2", "A cell under no siglum: “<b>sic”."]


def test_running_text_marks_lacunae_and_keeps_markup_as_text(qtbot):
    dialog = WitnessTextDialog(source(A="x x x x x", B="<b>a ? ? - b"), "B")
    qtbot.addWidget(dialog)
    assert dialog.text.toPlainText() == "1 <b>a […] b"


def test_running_text_of_another_layer_and_from_the_right(qtbot):
    dialog = WitnessTextDialog(read_source([CASES / "06_corrector.xml"]))
    arabic = WitnessTextDialog(source(A="وقال الآباء", B="وقال هم"))
    qtbot.addWidget(dialog)
    qtbot.addWidget(arabic)
    pick(dialog.witness, "Ac")
    assert dialog.text.toPlainText().endswith("νομος θεου")
    assert arabic.text.document().firstBlock().textDirection() == Qt.LayoutDirection.RightToLeft


DESCRIBED = tei(
    app('<lem wit="#A">caelum</lem><rdg wit="#B" type="orthographic">celum</rdg>', "C: terra"),
    '<witness xml:id="A">Bern 12, s. IX</witness><witness xml:id="B"/><witness xml:id="C"/>',
)


def test_what_the_editor_knew_is_shown(opened):
    dialog = opened(DESCRIBED)
    assert dialog.findings.text().splitlines() == [
        "Catalogue: 1 date, 1 shelfmark",
        "Editor’s text: at 1 place",
        "Counted as one reading: “orthographic” at 1 place",
    ]
    row = dialog.sigla.list.topLevelItem(0)
    assert [row.text(column) for column in range(4)] == ["A", "a manuscript", "s. IX", "Bern 12"]
    assert dialog.preview.headerData(0, Qt.Orientation.Horizontal) == "(Edition)"
    assert [dialog.preview.index(0, n).data() for n in (0, 2)] == ["caelum", "celum"]


def test_a_witness_can_be_made_a_print_that_is_known_only_where_cited(opened, previewed):
    dialog = opened(DESCRIBED)
    dialog.sigla.list.setCurrentItem(dialog.sigla.list.topLevelItem(2))
    pick(dialog.sigla.role, "a printed witness")
    dialog.sigla.sporadic.click()
    source = previewed(dialog).source
    assert source.settings.sigla == (Siglum("C", "print", sporadic=True),)
    assert source.catalogue["C"].kind == "print"
