"""The menu bar and the toolbar."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from stemmagui.api.recensions import needs_inference
from stemmagui.gui.actions import MenuActions, MenuCommand, MenuItem
from stemmagui.gui.catalogue import edit_catalogue
from stemmagui.gui.focus import focus_next
from stemmagui.gui.questions.menu import question_entries
from stemmagui.gui.theme import THEMES, chosen_theme, use_theme
from stemmagui.gui.toolbar import Toolbar

if TYPE_CHECKING:
    from stemmagui.gui.window import MainWindow

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._space = window, window.workspace
        self.commands = MenuActions()
        self._export = self._menu("&Export", self._export_entries())
        self.judge = self._menu("&Judge", [])
        self._hint = self.judge.addAction("Select a word or a passage first")
        self._hint.setEnabled(False)
        self.judge.addSeparator()
        self.judge.addActions(window.judgements.on_text.actions())
        for menu in (
            self._menu("&File", self._file_entries()),
            self._menu("&Edit", self._edit_entries()),
            self._menu("&View", self._view_entries()),
            self._menu("&Witnesses", self._witness_entries()),
            self._menu("&Ask", question_entries(window)),
            self.judge,
            self._menu("&Stemma", self._stemma_entries()),
            self._menu("&Tools", self._tools_entries()),
            self._menu("&Help", self._help_entries()),
        ):
            window.menuBar().addMenu(menu)
        self._undo, self._redo = self.commands["Undo"], self.commands["Redo"]
        window.addToolBar(Toolbar(self.commands, self._export, window.pages.bar))
        self._space.changed.connect(self._update)
        self._update()

    def _menu(self, title: str, entries: list[MenuItem]) -> QMenu:
        return self.commands.fill(QMenu(title, self._window), entries)

    def _show(self, dialog: str, *arguments: object) -> Any:
        """Dialogs are imported when they are first wanted, so that the window starts sooner."""
        widget = resolve_name(f"stemmagui.gui.{dialog}")(*arguments, self._window)
        widget.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        widget.show()
        return widget

    def _summarise(self) -> None:
        dialog = self._show("importing.summary:SummaryDialog", self._space.project.source)
        dialog.settings_wanted.connect(self._window.opener.change_import_settings)

    def _has_source(self) -> bool:
        return bool(self._space.project.source.witnesses)

    def _has_work(self) -> bool:
        return (
            self._has_source() or bool(self._space.project.draft) or self._window.documents.modified
        )

    def _has_readings(self) -> bool:
        return bool(self._space.collation)

    def _file_entries(self) -> list[MenuItem]:
        opener, documents, space = self._window.opener, self._window.documents, self._space
        recent = QMenu("Open &Recent", self._window)
        recent.aboutToShow.connect(partial(opener.list_recent, recent))
        return [
            MenuCommand(
                "&Open…", "Open a collation, transcriptions or a project.", opener.choose, Key.Open
            ),
            MenuCommand("Open &Folder…", "Align a folder of transcriptions.", opener.choose_folder),
            recent,
            MenuCommand("Open the E&xample", "Open an artificial tradition.", opener.open_example),
            None,
            MenuCommand(
                "Summary of &What Was Read…",
                "See what was read, what was guessed and what was skipped.",
                self._summarise,
                "Ctrl+I",
                self._has_source,
            ),
            MenuCommand(
                "&Import Settings…",
                "Overrule what was guessed about the file.",
                opener.change_import_settings,
                possible=lambda: opener.origin,
            ),
            MenuCommand(
                "Re&load the Source",
                "Read the changed file again, keeping the decisions that still apply.",
                documents.reload,
                "Ctrl+R",
                lambda: space.project.source.paths,
            ),
            None,
            MenuCommand(
                "Open the Editor’s &Text…",
                "Align your own text to the collation, as a row that is no witness.",
                opener.choose_edition,
                possible=lambda: space.collation and not space.collation.coded,
            ),
            MenuCommand(
                "Re&move the Editor’s Text",
                "Do without the text that you opened.",
                lambda: space.edit(
                    "Remove the editor’s text", replace(space.project, edition=None)
                ),
                possible=lambda: space.project.edition,
            ),
            None,
            MenuCommand(
                "&Save",
                "Save all the work as a project.",
                documents.save,
                Key.Save,
                self._has_work,
            ),
            MenuCommand(
                "Save &As…",
                "Save under another name.",
                documents.save_as,
                Key.SaveAs,
                self._has_work,
            ),
            self._export,
            None,
            MenuCommand("&Quit", "Close StemmaGUI.", self._window.close, "Ctrl+Q"),
        ]

    def _export_entries(self) -> list[MenuItem]:
        window, exporter, space = self._window, self._window.exporter, self._space
        return [
            MenuCommand(
                "&Stemma…",
                "Write the stemma as a picture or a tree file.",
                lambda: exporter.stemma(window.stemma.figure()),
                "Ctrl+E",
                lambda: space.stemma and not space.stale,
            ),
            MenuCommand(
                "&Network…",
                "Write the network as a picture, or as NEXUS for SplitsTree.",
                lambda: exporter.network(window.network.exportable()),
                possible=self._has_source,
            ),
            MenuCommand(
                "&Edition…",
                "Write the text with its apparatus for Word or LaTeX, or as TEI, HTML or text.",
                lambda: exporter.edition(window.edition.copy.key),
                possible=lambda: (
                    space.collation and (space.result or not needs_inference(space.project))
                ),
            ),
            MenuCommand(
                "&Heatmap…",
                "Write the map of missing text as a picture.",
                lambda: exporter.heatmap(window.heatmap.view.heatmap),
                possible=self._has_readings,
            ),
            None,
            MenuCommand(
                "&Distances…",
                "Write the distances as a table, NEXUS or PHYLIP.",
                exporter.distances,
                possible=self._has_source,
            ),
            MenuCommand(
                "&Collation…",
                "Write the collation for another program.",
                exporter.collation,
                possible=self._has_readings,
            ),
            None,
            MenuCommand(
                "&Report…",
                "Write the figures, the evidence and the method in one web page.",
                exporter.report,
                possible=lambda: space.result or space.project.draft,
            ),
        ]

    def _edit_entries(self) -> list[MenuItem]:
        space, window = self._space, self._window
        return [
            MenuCommand(
                "&Undo",
                "Take back the last change.",
                space.undo,
                Key.Undo,
                lambda: space.history.undo_name,
            ),
            MenuCommand(
                "&Redo", "Make it again.", space.redo, Key.Redo, lambda: space.history.redo_name
            ),
            None,
            MenuCommand(
                "&Paste a Collation",
                "Open cells copied in a spreadsheet.",
                window.opener.paste,
                Key.Paste,
            ),
            MenuCommand(
                "&Find…",
                "Find words or a locus in the collation.",
                window.start_search,
                Key.Find,
                self._has_readings,
            ),
            None,
            MenuCommand(
                "&Spelling…",
                "Choose which differences of spelling are ignored.",
                window.settings.spelling.click,
                possible=lambda: space.collation and not space.collation.coded,
            ),
        ]

    def _view_entries(self) -> list[MenuItem]:
        window, tabs = self._window, self._window.tabs
        themes, group = QMenu("&Theme", window), QActionGroup(window)
        for theme, title in THEMES.items():
            action = group.addAction(themes.addAction(title, partial(use_theme, theme)))
            action.setCheckable(True)
            action.setChecked(theme == chosen_theme())
        return [
            *window.pages.commands(),
            None,
            *(
                MenuCommand(
                    tabs.tabText(i),
                    tabs.tabToolTip(i),
                    partial(window.show_tab, i),
                    f"Ctrl+{i + 1}",
                )
                for i in range(tabs.count())
            ),
            None,
            MenuCommand(
                "&Next Pane",
                "Take the keyboard to the next part of the window.",
                lambda: focus_next(window.panes, 1),
                "F6",
            ),
            MenuCommand(
                "&Previous Pane", "Take it back.", lambda: focus_next(window.panes, -1), "Shift+F6"
            ),
            None,
            themes,
        ]

    def _witness_entries(self) -> list[MenuItem]:
        window, space = self._window, self._space
        return [
            MenuCommand(
                "Ca&talogue of Witnesses…",
                "Enter the witnesses’ dates, kinds and shelfmarks, or rename their sigla.",
                lambda: edit_catalogue(space, window),
                possible=self._has_source,
            ),
            MenuCommand(
                "&Read a Witness…",
                "Read any witness as running text.",
                lambda: self._show(
                    "importing.witness_text:WitnessTextDialog",
                    space.project.mended(),
                    min(space.selection.witnesses, default=""),
                ),
                "Ctrl+T",
                self._has_readings,
            ),
            None,
            *window.judgements.on_witnesses.actions(),
        ]

    def _stemma_entries(self) -> list[MenuItem]:
        space = self._space
        return [
            MenuCommand(
                "Open a &Reference…",
                "Open a known or published stemma to compare with.",
                self._window.opener.choose_reference,
                "Ctrl+Shift+O",
                self._has_source,
            ),
            MenuCommand(
                "Remo&ve the Reference",
                "Stop comparing with the reference.",
                lambda: space.edit(
                    "Remove the reference",
                    replace(space.project, reference=None, reference_name=""),
                ),
                possible=lambda: space.project.reference,
            ),
            None,
            *self._window.stemma.menu_actions(),
        ]

    def _tools_entries(self) -> list[MenuItem]:
        window, space = self._window, self._space
        return [
            MenuCommand(
                "&Compare Methods…",
                "Run every method, and see where they disagree.",
                lambda: self._show("comparison:ComparisonDialog", space),
                possible=self._has_source,
            ),
            MenuCommand(
                "The &2009 Experiment…",
                "See the tree of the texts as they stand beside the tree with their gaps imputed.",
                lambda: self._show("imputation:ImputationDialog", space),
                possible=lambda: space.collation and not space.collation.coded,
            ),
            None,
            MenuCommand(
                "&Simulate a Tradition…",
                "Make a tradition whose true stemma is known.",
                window.opener.simulate,
            ),
            MenuCommand(
                "String-&Metric Laboratory…",
                "Test how well string metrics recognise a passage.",
                lambda: self._show("laboratory.window:LaboratoryWindow", space),
            ),
        ]

    def _help_entries(self) -> list[MenuItem]:
        return [
            MenuCommand(
                "Take the T&our",
                "See the window’s parts in a minute.",
                self._window.guide.start_tour,
            ),
            MenuCommand(
                "&Tutorial and Manual",
                "From a collation to a printed stemma, step by step.",
                lambda: self._show("help:HelpWindow"),
                Key.HelpContents,
            ),
            None,
            MenuCommand(
                "&About StemmaGUI",
                "The version and the licences.",
                lambda: self._show("about:AboutDialog"),
            ),
        ]

    def _update(self) -> None:
        self.commands.update()
        self._hint.setVisible(not self._space.selection.places)
        history = self._space.history
        for action, verb, name in (
            (self._undo, "&Undo", history.undo_name),
            (self._redo, "&Redo", history.redo_name),
        ):
            action.setText(f"{verb}: {name.replace('&', '&&')}" if name else verb)
