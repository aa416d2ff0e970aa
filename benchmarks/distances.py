"""Compression distances against a plain loop, and the quartet search."""

import bz2
import zlib
from dataclasses import replace

from benchmarks.timing import print_table, seconds, shared
from stemmagui import Recipe, Scenario, distances, infer, read, simulate


def plain_loop(collation, compress=zlib.compress):
    """What CompLearn does: one thread compresses every ordered pair."""
    texts = [collation.text(witness).encode() for witness in range(len(collation.witnesses))]
    return [len(compress(first + second, 9)) for first in texts for second in texts]


def matrices(name, collation, repeats):
    loops = {"gzip": seconds(lambda: plain_loop(collation), repeats)}
    if repeats > 1:
        loops["bzip2"] = seconds(lambda: plain_loop(collation, bz2.compress), repeats)
    recipes = [Recipe.paper(False), Recipe.paper(True), Recipe("nj")]
    recipes += [Recipe.paper(False, other) for other in ("bzip2", "blocksort", "lzma", "zstd")]
    for recipe in recipes[: None if repeats > 1 else 3]:
        # A copy each time, or the normalised text would be remembered.
        ours = seconds(lambda recipe=recipe: distances(replace(collation), recipe), repeats)
        loop = loops.get(recipe.compressor)
        yield name, recipe.compressor, recipe.missing, ours, loop or "", loop / ours if loop else ""


def searches():
    for witnesses in 37, 100, 350:
        matrix = distances(
            simulate(Scenario(witnesses, 1000, seed=1)).collation, Recipe(distance="mismatch")
        )
        yield witnesses, seconds(lambda matrix=matrix: infer(matrix, Recipe("quartet")), 2)


def main():
    heinrichi = read(shared("data/heinrichi/heinrichi_aligned.csv")).collation
    large = simulate(Scenario(100, 5000, seed=1)).collation
    print_table(
        ["Texts", "Compressor", "Missing text", "Ours, s", "Plain loop, s", "Times faster"],
        [*matrices("Heinrichi", heinrichi, 3), *matrices("100 × 5,000", large, 1)],
    )
    print_table(["Witnesses", "Quartet search, s"], searches())


if __name__ == "__main__":
    main()
