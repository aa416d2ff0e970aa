"""Traditions whose every error is known."""

import numpy as np

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.recipe import Recipe
from stemmagui.model.collation import Collation
from stemmagui.model.source import Source
from stemmagui.runtime.job import Job
from tests.traditions import random_words

FAMILY = "O>A O>B O>x A>C A>D x>E x>F x>G B>H"


def copied(family=FAMILY):
    """Each copy adds 25 errors of its own, spread over 1,500 words."""
    random, errors = np.random.default_rng(0), iter(random_words(1000, seed=1))
    places, texts = iter(random.permutation(1500)), {"O": random_words(1500)}
    for exemplar, copy in (pair.split(">") for pair in family.split()):
        texts[copy] = list(texts[exemplar])
        for _ in range(25):
            texts[copy][next(places)] = next(errors)
    return texts


def extant(texts):
    """Small letters are lost."""
    sigla = [siglum for siglum in texts if siglum.isupper()]
    return Collation.from_texts(sigla, [texts[siglum] for siglum in sigla])


def inferred(table, method="stemma", threads=None, **known):
    return analyse(Source("test", table, **known), Recipe(method), Job(threads=threads))
