"""What `stemmagui infer` says of the root, the descripti and contamination."""

from collections.abc import Iterator
from dataclasses import asdict

from stemmagui.model.claims import Rooting
from stemmagui.model.standing import Standing

_DOUBTFUL_TOLD = 5


def claims_lines(standing: Standing) -> Iterator[str]:
    root = standing.root_sentence, *standing.ground_sentences(), *standing.rival_sentences()
    yield " ".join(root)
    if standing.rooting and (questions := standing.rooting.questions):
        places = ", ".join(str(question.start + 1) for question in questions)
        yield f"Verdicts at these places would help to settle it: {places}."
    doubtful = [claim for claim in standing.descripti if not standing.line_of(claim)]
    drawn = filter(standing.line_of, standing.descripti)
    yield from map(standing.descriptus_sentence, [*drawn, *doubtful[:_DOUBTFUL_TOLD]])
    if doubtful[_DOUBTFUL_TOLD:]:
        yield f"--json lists all {len(doubtful)} doubtful descripti."
    yield from map(standing.mixture_sentence, standing.mixtures)


def claims_data(standing: Standing) -> dict[str, object]:
    rooting = standing.rooting or Rooting(0)
    return {
        "root": standing.root,
        "root_probability": rooting.probability if standing.rooting else None,
        "root_rivals": [asdict(rival) for rival in rooting.rivals],
        "root_grounds": dict(rooting.grounds),
        "root_questions": [asdict(question) for question in rooting.questions],
        "descripti": [
            asdict(claim) | {"drawn": bool(standing.line_of(claim))} for claim in standing.descripti
        ],
        "mixtures": [asdict(one) | {"drawn": standing.is_drawn(one)} for one in standing.mixtures],
    }
