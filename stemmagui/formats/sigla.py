"""What each siglum of a file stands for: a manuscript, one of its hands, or neither."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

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
# No manuscript's own siglum ends so, whereas Ac may be one.
_PLAIN = re.compile(r"\*|[ap]\.?c\.?|corr\.?\d?|mg\.?|s\.?l\.?")
_ORDINAL = re.compile(r"[0-9⁰¹²³⁴-⁹]")
# After a catalogue number anything short names a hand or a lection, except a supplement.
_AFTER_NUMBER = re.compile(r"(?!(?:[Ss]|[Ss]upp?l?\.?)\d?$)(?:[^\W\d_]\w{0,7})?[′'’*]*")
# Apparently, in error, or regularised: these qualify a citation and name no other hand.
_QUALIFIED = re.compile(r"(.*[\d*C′]|.*\dc\d?[a-c]?)(?:V|[fro])+|(.+?)[-_]?vid\.?")
_FIRST_OF_SEVERAL = re.compile(r"(.+?)[-_ ]?(?:\*|\(?a\.?c\.?\)?)|([Llℓ]\d\d+)-1")
_BRACKETED = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_LONGEST_SUFFIX = 14
_LATIN_TWINS = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονАВЕКМНОРСТХаеорсух’ʼ′", "ABEZHIKMNOPTYXovABEKMHOPCTXaeopcyx'''"
)


class _Hand(NamedTuple):
    siglum: Siglum
    certain: bool
    """Otherwise the siglum may as well be another manuscript's."""


def hand_role(label: str) -> Role | None:
    """The hand that a label such as "a.c." or "margin" names."""
    if match := _HAND.fullmatch(label.strip()):
        return "first-hand" if match["first"] else "corrector"
    return None


def unqualified(name: str) -> str:
    """03 for 03V or 03vid, which say that 03 seems to have a reading."""
    return match[1] or match[2] if (match := _QUALIFIED.fullmatch(name)) else name


def as_hand(name: str, others: Container[str]) -> Siglum:
    """What a siglum is if it adds the mark of a hand to one of the others; else a manuscript."""
    return hand.siglum if (hand := _as_hand(name, others, ())) else Siglum(name)


def classify(
    proposed: Iterable[Siglum],
    amounts: Mapping[str, int],
    log: ImportLog,
    described: Container[str] = (),
    declared: Container[str] = (),
) -> dict[str, Siglum]:
    """The reader's classification, with the hands found and the editor's corrections made.

    `amounts` says how much text each siglum has. The `described` are what the file says they are,
    and an undeclared siglum that extends a `declared` one is its hand. A manuscript of which the
    file names only the hands is added.
    """
    sigla = _with_hands({one.name: one for one in proposed}, amounts, described, declared, log)
    for siglum in log.asked.sigla or ():
        if siglum.name not in sigla:
            log.note(f"The import settings name {siglum.name}, which is not in the file.")
        else:
            sigla[siglum.name] = siglum
    sigla = {name: _attached(siglum, sigla, log) for name, siglum in sigla.items()}
    log.record("sigla", tuple(sigla.values()))
    _report_look_alikes(list(sigla), log)
    return sigla


def overruled(log: ImportLog) -> set[str]:
    """The sigla that the editor has classified."""
    return {siglum.name for siglum in log.asked.sigla or ()}


def _with_hands(
    sigla: dict[str, Siglum],
    amounts: Mapping[str, int],
    described: Container[str],
    declared: Container[str],
    log: ImportLog,
) -> dict[str, Siglum]:
    names = [name for name, one in sigla.items() if one.is_witness and name not in described]
    known = {name for name, one in sigla.items() if one.role != "group"}
    # Without texts, a hand could not be merged into its manuscript, but only dropped.
    implied = _implied(names, known) - sigla.keys() if amounts else set()
    known |= implied
    hands = [hand for name in names if (hand := _as_hand(name, known, implied))]
    certain = [
        one
        for one, is_certain in hands
        if amounts
        if is_certain or one.of in implied or (one.of in declared and one.name not in declared)
    ]
    doubtful = [one for one, _ in hands if one not in certain]
    slight = [one for one in doubtful if _is_slight(one, amounts, known)]
    fold = log.asked.fold_hands
    if doubtful or fold is not None:
        log.choose("fold_hands", bool(slight))
    if fold is None:
        _announce(slight, [one for one in doubtful if one not in slight], log)
        folded = certain + slight
    else:
        folded = [one for one, _ in hands if fold or _BRACKETED.fullmatch(one.name)]
    found = {one.name: one for one in folded}
    result: dict[str, Siglum] = {}
    for name, siglum in sigla.items():
        if name in found and found[name].of in implied:
            result.setdefault(found[name].of, Siglum(found[name].of))
        result[name] = found.get(name, siglum)
    return result


def _implied(names: Sequence[str], known: set[str]) -> set[str]:
    """The manuscripts that are named only by their hands, as A is by A* and Ac."""
    matches = filter(None, map(_FIRST_OF_SEVERAL.fullmatch, names))
    stems = {match[1] or match[2] for match in matches} - known
    among = known | stems
    hands = filter(None, (_as_hand(name, among, stems) for name in names)) if stems else ()
    uses = Counter(hand.siglum.of for hand in hands)
    return {stem for stem in stems if uses[stem] > 1}


def _as_hand(name: str, known: Container[str], implied: Container[str]) -> _Hand | None:
    """A siglum that adds the mark of a hand to another. B2 adds none: it is as often a codex."""
    match = _BRACKETED.fullmatch(name)
    if match and match[1] in known and (role := hand_role(match[2])):
        return _Hand(Siglum(name, role, match[1]), True)
    bare = unqualified(name)
    for cut in range(len(bare) - 1, max(len(bare) - _LONGEST_SUFFIX, 0), -1):
        stem, mark = bare[:cut], bare[cut:].lstrip("-_ .^")
        if stem not in known or not mark or bare[cut] in "0123456789":
            continue
        numbered = stem[-1].isdigit()
        if role := hand_role(mark):
            certain = bool(_PLAIN.fullmatch(mark)) or (numbered and mark != "c")
            return _Hand(Siglum(name, role, stem), certain)
        is_ordinal = _ORDINAL.fullmatch(mark) and bare[cut] != "."
        if is_ordinal or (numbered and _AFTER_NUMBER.fullmatch(mark)):
            first = mark == "T" or (mark == "1" and stem in implied)
            return _Hand(Siglum(name, "first-hand" if first else "corrector", stem), False)
    return (
        _Hand(Siglum(name, "first-hand", bare), False) if bare in known and bare != name else None
    )


def _is_slight(hand: Siglum, amounts: Mapping[str, int], known: Container[str]) -> bool:
    """Whether it has far less text than its manuscript, and is not the Ac of Ab, Ac, Ad."""
    stem = hand.name[:-1]
    in_series = not stem[-1].isdigit() and any(stem + letter in known for letter in "bd")
    return not in_series and 2 * amounts.get(hand.name, 0) < amounts.get(hand.of, 0)


def _announce(folded: Sequence[Siglum], apart: Sequence[Siglum], log: ImportLog) -> None:
    if names := listed(one.name for one in folded):
        log.guessed(
            "Read as hands or lections of the manuscripts whose sigla they extend, as they have "
            f"far less text: {names}. The import settings can part them again."
        )
    if names := listed(one.name for one in apart):
        log.guessed(
            f"Read as separate witnesses, although they may be hands of others: {names}. "
            "The import settings can fold them into their manuscripts."
        )


def _attached(siglum: Siglum, sigla: dict[str, Siglum], log: ImportLog) -> Siglum:
    """A hand of a hand belongs to the manuscript, and the hands of an edition leave with it."""
    if siglum.role not in ("first-hand", "corrector"):
        return siglum._replace(of="")
    holder, seen = siglum, set()
    while holder.role in ("first-hand", "corrector"):
        if holder.of not in sigla or holder.name in seen:
            raise log.error(
                f"The import settings make {holder.name} a hand of “{holder.of}”, "
                "which is no manuscript of this file."
            )
        seen.add(holder.name)
        holder = sigla[holder.of]
    if not holder.is_witness:
        return Siglum(siglum.name, "other")
    return siglum._replace(of=holder.name)


def _report_look_alikes(names: Sequence[str], log: ImportLog) -> None:
    by_shape = defaultdict(list)
    for name in names:
        by_shape[unicodedata.normalize("NFKC", name.translate(_LATIN_TWINS))].append(name)
    for twins in by_shape.values():
        if len(twins) > 1:
            log.note(f"These sigla look alike but are kept apart: {listed(twins)}.")
