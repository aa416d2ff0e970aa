"""The strip above the panes, which welcomes, leads the tour, or tells what was read."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton, QSizePolicy, QVBoxLayout
from shiboken6 import delete

from stemmagui.api.opening import EXAMPLE_NAME
from stemmagui.gui.derivation import Inputs
from stemmagui.gui.guide.next_steps import guesses, next_steps
from stemmagui.gui.guide.tour import STOPS, Outline
from stemmagui.gui.importing.summary import headline
from stemmagui.gui.widgets import button, heading, label, tool_button, tooltip

if TYPE_CHECKING:
    from stemmagui.gui.window import MainWindow

_WELCOME = (
    "Welcome. This is an example, an artificial tradition whose true stemma is known.",
    "Open your own collation or transcriptions, or drop them anywhere on this window.",
)


class Guide(QFrame):
    """Once closed, it stays away until something else is opened or the tour is asked for."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.setObjectName("guide")
        self._window, self._space = window, window.workspace
        self._shown, self._read = Inputs(), Inputs()
        self._account = self._lines = "", ""
        self._steps: set[str] = set()
        self._closed = False
        self._stop: int | None = None
        self._outline: Outline | None = None
        self.title, self.text = heading(""), label(wrap=False)
        self.buttons = self._make_buttons()
        self.dismiss = tool_button("✕", "Close this strip.", self._close, flat=True)
        self.dismiss.setAccessibleName("Close")
        self._arrange()
        self._space.opened.connect(self._begin)
        self._space.changed.connect(self._follow)
        window.stemma.enlarged.toggled.connect(self._follow)
        self.hide()

    def start_tour(self) -> None:
        self._window.stemma.enlarged.setChecked(False)
        self._window.pages.turn_to(self._window.stemma)
        self._go_to(0)
        self.buttons["on"].setFocus()

    def _make_buttons(self) -> dict[str, QPushButton]:
        window = self._window

        def command(name: str) -> Callable[[], None]:
            return lambda: window.menus.commands[name].trigger()

        entries: dict[str, tuple[str, str, Callable[[], object]]] = {
            "open": ("Open…", "Open a collation, transcriptions or a project.", command("Open…")),
            "recent": ("Recent", "Open a file that you have had open before.", lambda: None),
            "tour": ("Take the Tour", "See the window’s parts in a minute.", self.start_tour),
            "read": (
                "What Was Read…",
                "See all that was read, guessed and skipped, and overrule any guess.",
                command("Summary of What Was Read…"),
            ),
            "dates": (
                "Add Dates…",
                "Dates help to find the root, since no copy is older than its exemplar.",
                command("Catalogue of Witnesses…"),
            ),
            "text": (
                "Open Your Text…",
                "Your own edition of the text, if you have one, helps to find the root.",
                command("Open the Editor’s Text…"),
            ),
            "root": (
                "Settle the Root",
                "The place of the archetype is uncertain; say which readings are errors.",
                self._show_root,
            ),
            "edition": (
                "See the Edition",
                "Read the archetype’s text with its apparatus.",
                lambda: window.pages.turn_to(window.edition),
            ),
            "back": ("Back", "Go to the stop before.", partial(self._move, -1)),
            "on": ("Next", "Go on to the next stop.", partial(self._move, 1)),
            "end": ("Finish", "End the tour.", self._close),
        }
        buttons = {name: button(*entry) for name, entry in entries.items()}
        for name in "open", "on", "end":
            buttons[name].setObjectName("primary")
        buttons["recent"].setMenu(recent := QMenu(self))
        recent.aboutToShow.connect(lambda: window.opener.list_recent(recent))
        return buttons

    def _arrange(self) -> None:
        self.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        lines = QVBoxLayout()
        lines.setSpacing(0)
        for line in self.title, self.text:
            line.setWordWrap(False)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            lines.addWidget(line)
        self._next = label("  Next:", muted=True, wrap=False)
        self._row = row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 4)
        row.addLayout(lines, 1)
        for widget in *self.buttons.values(), self.dismiss:
            row.addWidget(widget)
        row.insertWidget(row.indexOf(self.buttons["dates"]), self._next)

    def _begin(self) -> None:
        self._closed = bool(self._space.runs)  # saved work has had its introduction
        self._go_to(None)

    def _close(self) -> None:
        self._closed |= self._stop is None
        self._go_to(None)

    def _move(self, by: int) -> None:
        self._go_to(min(max((self._stop or 0) + by, 0), len(STOPS) - 1))

    def _go_to(self, stop: int | None) -> None:
        if self._outline:
            delete(self._outline)
        self._stop = stop
        self._outline = None if stop is None else Outline(self._window, STOPS[stop])
        self._shown.forget()
        self._follow()

    def _show_root(self) -> None:
        self._window.stemma.enlarged.setChecked(False)
        self._window.pages.turn_to(self._window.stemma)
        self._window.workbench.setCurrentWidget(self._window.workbench.orientation)

    def _follow(self) -> None:
        project, result = self._space.project, self._space.result
        source, enlarged = project.source, self._window.stemma.enlarged.isChecked()
        if not self._shown.changed(project, result, enlarged):
            return
        if (stop := self._stop) is not None:
            title = f"{stop + 1} of {len(STOPS)}: {STOPS[stop].title}"
            onward = "on" if stop + 1 < len(STOPS) else "end"
            self._offer((title, STOPS[stop].text), {onward, *["back"] * (stop > 0)})
        elif self._closed or enlarged or not source.witnesses:
            self.hide()
        elif source.name == EXAMPLE_NAME:
            self._offer(
                _WELCOME, {"open", "tour", *["recent"] * bool(self._window.opener.recent())}
            )
        else:
            if fresh := self._read.changed(source):
                self._account = f"{source.name}: {headline(source)}", guesses(source)
            if fresh or result:  # so that the buttons stay put while a stemma is inferred
                self._steps = set(next_steps(project, result))
            self._offer(self._account, {"read", *self._steps}, bool(self._steps))

    def _offer(self, lines: tuple[str, str], buttons: set[str], steps: bool = False) -> None:
        self._lines = lines
        self.setToolTip(tooltip("\n".join(lines)))
        for name, each in self.buttons.items():
            each.setVisible(name in buttons)
        self._next.setVisible(steps)
        self.show()
        self._fit()

    def _fit(self) -> None:
        self._row.activate()
        for line, text in zip((self.title, self.text), self._lines, strict=True):
            words = " ".join(text.split())
            line.setText(
                line.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, line.width())
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
