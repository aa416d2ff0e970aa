"""The experiment of Merivuori and Roos (2009) on Heinrichi."""

from statistics import fmean

from benchmarks.timing import print_table, shared
from stemmagui import Recipe, distances, infer, read, read_stemma, score
from stemmagui.metrics.compressors import COMPRESSORS

SEEDS = range(10)


def main():
    source = read(shared("data/heinrichi/heinrichi_aligned.csv"))
    truth = read_stemma(shared("data/heinrichi/heinrichi.graph"))

    def scored(recipe):
        return score(infer(source, recipe).stemma, truth).similarity

    def row(compressor):
        imputed = [scored(Recipe.paper(True, compressor, seed)) for seed in SEEDS]
        spread = f"{fmean(imputed):.1f} ({min(imputed):.1f}–{max(imputed):.1f})"
        overlap = scored(Recipe("quartet", compressor=compressor, normalise=()))
        return compressor, scored(Recipe.paper(False, compressor)), spread, overlap

    print_table(
        ["Compressor", "As they stand", "Imputed", "Shared passages"], map(row, COMPRESSORS)
    )
    matrices = [distances(source, Recipe.paper(impute)) for impute in (False, True)]
    pairs = [("V", "Ca"), ("Ca", "F"), ("V", "W"), ("F", "W")]
    print_table(
        ["Pair", "As they stand", "Imputed"],
        (["–".join(pair), *(matrix.between(*pair) for matrix in matrices)] for pair in pairs),
    )


if __name__ == "__main__":
    main()
