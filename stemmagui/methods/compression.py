"""Groups witnesses by compression distance, and finishes the tree as a stemma."""

from stemmagui.methods.stemma.inference import finished
from stemmagui.methods.task import Inference, Task
from stemmagui.metrics.compressors import DEFAULT_COMPRESSOR
from stemmagui.metrics.ncd import compression_distances
from stemmagui.model.stemma import Stemma
from stemmagui.trees.binary import from_parents
from stemmagui.trees.joining import neighbour_joining
from stemmagui.trees.unknown_distances import estimated


def infer(task: Task) -> Inference:
    compressor = task.compressor or DEFAULT_COMPRESSOR
    distances = compression_distances(task.collation, compressor, job=task.job)
    parents = neighbour_joining(estimated(distances.values), task.job)[0]
    task.preview(Stemma.from_parents(task.collation.witnesses, parents))
    return finished(from_parents(parents), task)
