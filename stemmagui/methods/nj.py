"""The neighbour-joining tree of the distances, as it stands."""

from stemmagui.methods.task import Inference
from stemmagui.model.distances import Distances
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job
from stemmagui.trees.joining import neighbour_joining


def infer(distances: Distances, seed: int, job: Job) -> Inference:
    parents, lengths = neighbour_joining(distances.values, job)
    return Inference(Stemma.from_parents(distances.witnesses, parents, lengths=lengths))
