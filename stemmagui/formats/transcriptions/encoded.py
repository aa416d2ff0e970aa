"""The running text of a transcription in TEI or XML like it, or of a page in ALTO or PAGE."""

from collections.abc import Iterator

from stemmagui.formats.markup import XML_ID, Element, local_name, names, text_of
from stemmagui.formats.transcriptions.styled import heading
from stemmagui.formats.words import marks
from stemmagui.formats.words.draft import Draft
from stemmagui.formats.words.elements import NOT_TEXT_DIVISIONS, Inline
from stemmagui.runtime.job import Job

_HOLDERS = tuple(f"{{*}}{name}" for name in names("text body p l ab w line TextLine"))
_NUMBERED = names("div div0 div1 div2 div3 div4 p ab lg l seg s")
_BESIDE_THE_TEXT = ("page-number", "header", "footer", "catch-word", "signature-mark", "marginalia")
_BESIDE_IN_SEGMONTO = ("Numbering", "RunningTitle", "QuireMarks", "MarginText", "Stamp")
_LONGEST_NUMBER = 20  # a longer one identifies the work


def holds_text(root: Element) -> bool:
    return next(root.iter(*_HOLDERS), None) is not None


def corpus_texts(root: Element) -> dict[str, Element]:
    """The texts of a corpus by siglum; empty if it is no corpus."""
    texts = list(root.iter("{*}TEI")) if local_name(root) == "teiCorpus" else []
    paths = (".//{*}msIdentifier/{*}idno", ".//{*}title")
    for sigla in (
        *([text.get(attribute, "") for text in texts] for attribute in ("n", XML_ID)),
        *([" ".join((text.findtext(path) or "").split()) for text in texts] for path in paths),
    ):
        if all(sigla) and len(set(sigla)) == len(texts):
            return dict(zip(sigla, texts, strict=True))
    return {str(number): text for number, text in enumerate(texts, 1)}


def write_encoded(root: Element, draft: Draft, job: Job) -> None:
    """Add its text to the draft."""
    if local_name(root) in ("alto", "PcGts"):
        draft.text += "".join(f"{line}\n" for line in _recognised_lines(root))
        return
    reader = _Reader(Inline(root), draft, job)
    reader.read(root)
    if not any(map(str.strip, reader.pieces)):
        for surface in root.iterfind("{*}sourceDoc/*"):
            reader.read(surface)
    draft.text += "".join(reader.pieces) + "\n"


class _Reader:
    def __init__(self, inline: Inline, draft: Draft, job: Job) -> None:
        self._inline, self._draft, self._job = inline, draft, job
        self._numbers: list[str] = []
        self.pieces: list[str] = []

    def read(self, element: Element) -> None:
        name, number = local_name(element), element.get("n", "")
        if name == "head":
            self.pieces.append(heading(" ".join(text_of(element).split()), self._draft))
        elif name == "app":
            self._read_hands(element)
        elif name == "div" and element.get("type", "").lower() in NOT_TEXT_DIVISIONS:
            # A whole text may be a commentary or a translation.
            if len(element.xpath("../*[local-name()='div']")) == 1:  # type: ignore[arg-type]
                self._read_contents(element)
        elif name in _NUMBERED and 0 < len(number) <= _LONGEST_NUMBER:
            self._job.check()
            self._numbers.append(number)
            self.pieces.append(self._draft.loci.mark(".".join(self._numbers)))
            self._read_contents(element)
            self._numbers.pop()
        else:
            self._read_contents(element)
            if number and name in ("pb", "milestone"):
                self.pieces.append(
                    self._draft.loci.mark(f"f. {number}" if name == "pb" else number)
                )

    def _read_contents(self, element: Element) -> None:
        for part in self._inline.contents(element):
            if isinstance(part, str):
                self.pieces.append(part)
            else:
                self.read(part)

    def _read_hands(self, entry: Element) -> None:
        """An entry in a transcription lists one manuscript's hands, the earliest first."""
        readings = entry.iterchildren("{*}lem", "{*}rdg")
        hands = [hand for hand in readings if hand.get("type") not in ("alt", "comm")]
        if len(hands) < 2:
            for hand in hands:
                self._read_contents(hand)
            return
        hands.sort(key=lambda hand: hand.get("type") not in ("orig", "ac", "a.c."))
        self.pieces.append(marks.DELETED)
        self._read_contents(hands[0])
        self.pieces.append(marks.END_DELETED + marks.ADDED)
        self._read_contents(hands[-1])
        self.pieces.append(marks.END_ADDED)


def _recognised_lines(root: Element) -> Iterator[str]:
    """Without the regions that are marked as page numbers, running titles or margins."""
    beside = {
        tag.get("ID")
        for tag in root.iter("{*}OtherTag")
        if tag.get("LABEL", "").startswith(_BESIDE_IN_SEGMONTO)
    }
    for block in root.iter("{*}TextBlock"):
        in_margin = any(local_name(outer).endswith("Margin") for outer in block.iterancestors())
        if not in_margin and beside.isdisjoint(block.get("TAGREFS", "").split()):
            for line in block.iter("{*}TextLine"):
                words = " ".join(word.get("CONTENT", "") for word in line.iter("{*}String"))
                yield words + "¬" * (line.find("{*}HYP") is not None)
    order = {ref.get("regionRef"): at for at, ref in enumerate(root.iter("{*}RegionRefIndexed"))}
    for region in sorted(root.iter("{*}TextRegion"), key=lambda r: order.get(r.get("id"), 0)):
        kind = f"{region.get('type')} {region.get('custom')}"
        if not any(name in kind for name in _BESIDE_THE_TEXT):
            for line in region.findall("{*}TextLine") or [region]:
                yield line.findtext("{*}TextEquiv/{*}Unicode") or ""
