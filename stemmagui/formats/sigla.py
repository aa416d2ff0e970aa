"""What each siglum of a file stands for: a manuscript, one of its hands, or neither."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from stemmagui.formats.import_log import ImportLog
from stemmagui.model.sigla import listed
from stemmagui.model.source import Role, Siglum

_FIRST = (
    r"a\.? ?c(?:orr)?\.?|ante ?corr\w*\.?|\*|txt|pr\.? ?m\.?|orig(?:inal)?|first\w*"
    r"|correction-original"
)
_LATER = (
    r"p\.? ?c(?:orr)?\.?|post ?corr\w*\.?|corr(?:ect(?:or|ed|ion))?\.? ?\d?|c\d?[a-c]?|ᶜ|mr|m[2-9]"
    r"|correction-altered|s\.? ?l\.?|supra ?lin\w*\.?|above|v\.? ?l\.?|alt\.?"
    r"|(?:in |i\.? ?)?m(?:ar)?g(?:in|ine|inal)?\.?|i\.m\."
)
_HAND = re.compile(rf"(?P<first>{_FIRST})|{_LATER}", re.IGNORECASE)
_ORDINAL = re.compile(r"[0-9⁰¹²³⁴-⁹]")
_BRACKETED = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_LONGEST_SUFFIX = 14
_LATIN_TWINS = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονАВЕКМНОРСТХаеорсух’ʼ′", "ABEZHIKMNOPTYXovABEKMHOPCTXaeopcyx'''"
)


def hand_role(label: str) -> Role | None:
    """The hand that a label such as "a.c." or "margin" names."""
    if match := _HAND.fullmatch(label.strip()):
        return "first-hand" if match["first"] else "corrector"
    return None


def as_layer(name: str, others: Container[str]) -> Siglum:
    """A siglum that says it is a layer, as "A (a.c.)" does; otherwise a manuscript."""
    match = _BRACKETED.fullmatch(name)
    if match and match[1] in others and (role := hand_role(match[2])):
        return Siglum(name, role, match[1])
    return Siglum(name)


def as_hand(name: str, others: Container[str], ordinals: bool = False) -> Siglum:
    """A siglum that adds the mark of a hand to another, as 700-c does; otherwise a manuscript.

    With `ordinals`, B-2 and B² count too. B2 never does: it is as often another manuscript.
    """
    for cut in range(len(name) - 1, max(len(name) - _LONGEST_SUFFIX, 0), -1):
        if name[:cut] in others:
            suffix = name[cut:].lstrip("-_ .^")
            numbered = _ORDINAL.fullmatch(suffix) and name[cut] not in "0123456789"
            if role := "corrector" if ordinals and numbered else hand_role(suffix):
                return Siglum(name, role, name[:cut])
    return as_layer(name, others)


def classify(proposed: Iterable[Siglum], log: ImportLog) -> dict[str, Siglum]:
    """The reader's classification with the editor's corrections, in the order of the file."""
    sigla = {siglum.name: siglum for siglum in proposed}
    _offer_folding(sigla, log)
    for siglum in log.asked.sigla or ():
        if siglum.name not in sigla:
            log.note(f"The import settings name {siglum.name}, which is not in the file.")
        else:
            sigla[siglum.name] = siglum
    sigla = {name: _attached(siglum, sigla, log) for name, siglum in sigla.items()}
    log.record("sigla", tuple(sigla.values()))
    _report_look_alikes(list(sigla), log)
    return sigla


def _offer_folding(sigla: dict[str, Siglum], log: ImportLog) -> None:
    manuscripts = {name for name, siglum in sigla.items() if siglum.role == "manuscript"}
    hands = [hand for name in manuscripts if (hand := as_hand(name, manuscripts, True)).of]
    if not hands:
        return
    names = listed(hand.name for hand in hands)
    saying = (
        f"Read as separate witnesses, although they may be hands of others: {names}. "
        "The import settings can fold them into their manuscripts."
    )
    if log.choose("fold_hands", False, saying):
        sigla.update({hand.name: hand for hand in hands})


def _attached(siglum: Siglum, sigla: dict[str, Siglum], log: ImportLog) -> Siglum:
    """A hand of a hand belongs to the manuscript, and the hands of an edition leave with it."""
    if siglum.role not in ("first-hand", "corrector"):
        return Siglum(siglum.name, siglum.role)
    holder, seen = siglum, set()
    while holder.role in ("first-hand", "corrector"):
        if holder.of not in sigla or holder.name in seen:
            raise log.error(
                f"The import settings make {holder.name} a hand of “{holder.of}”, "
                "which is no manuscript of this file."
            )
        seen.add(holder.name)
        holder = sigla[holder.of]
    if holder.role != "manuscript":
        return Siglum(siglum.name, "other")
    return siglum._replace(of=holder.name)


def _report_look_alikes(names: Sequence[str], log: ImportLog) -> None:
    by_shape = defaultdict(list)
    for name in names:
        by_shape[unicodedata.normalize("NFKC", name.translate(_LATIN_TWINS))].append(name)
    for twins in by_shape.values():
        if len(twins) > 1:
            log.note(f"These sigla look alike but are kept apart: {listed(twins)}.")
