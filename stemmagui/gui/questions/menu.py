"""The Ask menu."""

from typing import TYPE_CHECKING

from stemmagui.api.answers import grouping_table
from stemmagui.gui.actions import MenuCommand, MenuItem
from stemmagui.gui.questions.passage import PassageDialog, analyse_whole_text
from stemmagui.gui.workspace import Selection
from stemmagui.readings.grouping import grouping

if TYPE_CHECKING:
    from stemmagui.gui.window import MainWindow


def question_entries(window: "MainWindow") -> list[MenuItem]:
    space, about = window.workspace, window.workbench.about

    def show_about() -> None:
        window.stemma.enlarged.setChecked(False)
        window.workbench.setCurrentWidget(about)

    def show_relatives() -> None:
        show_about()
        about.stop()
        space.select(Selection(space.selection.witnesses))

    def ask() -> None:
        show_about()
        about.ask(space.selection.witnesses)

    def show_grouping() -> None:
        window.show_tab(window.tabs.indexOf(window.heatmap))
        window.heatmap.show_grouping()

    def export_grouping() -> None:
        assert space.prepared
        texts = space.prepared.collation
        window.exporter.table("grouping", lambda _: grouping_table(texts, grouping(texts)))

    return [
        MenuCommand(
            "Who Are Its &Relatives?",
            "See the selected witness’s relatives and singular readings.",
            show_relatives,
            possible=lambda: space.collation and len(space.selection.witnesses) == 1,
        ),
        MenuCommand(
            "Where Do They &Agree?",
            "Find the places at which some witnesses agree against others.",
            ask,
            "Ctrl+Shift+A",
            lambda: space.collation,
        ),
        MenuCommand(
            "How Does the &Grouping Change?",
            "Colour the map by whose text each witness follows, stretch by stretch.",
            show_grouping,
            possible=lambda: space.collation,
        ),
        MenuCommand(
            "&Export the Grouping…",
            "Write whose text each witness follows as a table.",
            export_grouping,
            possible=lambda: space.prepared,
        ),
        None,
        MenuCommand(
            "Analyse a &Passage…",
            "Let the stemma and every answer rest on some chapters or verses alone.",
            lambda: PassageDialog(space, window).open(),
            possible=lambda: space.collation and space.collation.places > 1,
        ),
        MenuCommand(
            "Analyse the &Whole Text",
            "Stop confining the analysis to a passage.",
            lambda: analyse_whole_text(space),
            possible=lambda: space.project.judgements.passage,
        ),
    ]
