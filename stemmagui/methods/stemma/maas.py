"""What a witness's own readings and damage say against its being an exemplar (Maas's test)."""

import numpy as np

from stemmagui.methods.stemma import constants
from stemmagui.methods.stemma.characters import Characters
from stemmagui.methods.stemma.events import EventKind
from stemmagui.model.arrays import Flags, Floats, Ints


def fragments_of(coverage: Floats) -> Flags:
    fragments: Flags = coverage < constants.FRAGMENT * np.quantile(coverage, 0.9)
    return fragments


def maas_test(characters: Characters, coverage: Floats, typical: float) -> Floats:
    """The log odds for each witness's being an exemplar, from what no copyist could have mended.

    `typical` is the number of substantive changes in one copy.
    """
    singular = characters.at(characters.substantive & (characters.rarer_count == 1))
    own, (few, part) = singular.states == 1, constants.MENDABLE
    excess = np.maximum(singular.independence @ own - few - part * typical, 0)
    passages = own[(singular.kinds == EventKind.PASSAGE) & (singular.hints > 0)].sum(axis=0)
    odds: Floats = excess * np.log(constants.UNMENDABLE) + passages * np.log(constants.UNMENDED)
    return odds + wholeness(coverage)


def mended_by_all(on_path: Floats, characters: Characters, copies: Ints) -> Floats:
    """The chances of being an exemplar, given that each of its `copies` had to mend the same."""
    singular = characters.at(characters.substantive & (characters.rarer_count == 1))
    own, (each, most) = singular.independence @ (singular.states == 1), constants.MENDED_AGAIN
    likelihood = on_path * each ** (own * np.clip(copies - 1, 0, most))
    chances: Floats = likelihood / np.maximum(likelihood + 1 - on_path, 1e-12)
    return chances


def wholeness(coverage: Floats) -> Floats:
    """The log odds that each witness was still whole when it was copied."""
    share = np.clip(coverage / np.quantile(coverage, 0.9), 1e-9, 1)
    return np.where(fragments_of(coverage), -np.inf, np.log(share))


def reported_share(characters: Characters) -> float:
    """Of the singular readings. An apparatus that leaves them out makes all look like exemplars."""
    usual, least = constants.SINGULAR
    weights = characters.independence * characters.substantive + 1e-9
    share = (weights @ (characters.rarer_count == 1) + 1) / (weights.sum() + 1)
    return float(np.clip(share / usual, least, 1))
