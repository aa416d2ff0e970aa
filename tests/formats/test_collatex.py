import json

import pytest

from tests.sources import texts

SIGLA = ["A", "B", "C"]
WORDS = [["in ", "rex ", "est ", "a b"], ["in ", "", "est ", "a b"], ["in ", "lex ", "est ", "a"]]
RIGHT = {"A": "in rex est a b", "B": "in - est a b", "C": "in lex est a"}


def tokens(cell, gap):
    return [{"t": word, "n": word.upper()} for word in cell.split()] or gap


@pytest.mark.parametrize("places", [4, 3])
@pytest.mark.parametrize("shape", ["java", "python", "strings", "old"])
def test_the_shapes_of_an_alignment(read, shape, places):
    rows = [row[-places:] for row in WORDS]
    columns = list(zip(*rows, strict=True))
    content = {
        "java": {"table": [[tokens(cell, []) for cell in column] for column in columns]},
        "python": {"table": [[tokens(cell, None) for cell in row] for row in rows]},
        "strings": {"table": [[cell.split() for cell in column] for column in columns]},
        "old": {
            "alignment": [
                {"witness": siglum, "tokens": [{"t": cell} if cell else None for cell in row]}
                for siglum, row in zip(SIGLA, rows, strict=True)
            ]
        },
    }[shape]
    right = {name: text.removeprefix("in " * (places == 3)) for name, text in RIGHT.items()}
    assert texts(read(json.dumps({"witnesses": SIGLA, **content}))) == right


def test_unaligned_input_is_aligned(read):
    witnesses = [
        {"id": "A", "content": "the black cat sleeps"},
        {"id": "B", "tokens": [{"t": "the"}, {"t": "cat"}, {"t": "sleeps"}]},
    ]
    source = read(json.dumps({"witnesses": witnesses}))
    assert texts(source) == {"A": "the black cat sleeps", "B": "the - cat sleeps"}


def test_the_gaps_beside_a_lacuna_marker_are_lacunae(read):
    table = [list("abcde"), [None, "b", "#LACUNA#", None, "e"]]
    assert texts(read(json.dumps({"witnesses": ["A", "B"], "table": table})))["B"] == "- b ? ? e"


def test_graphml_without_ranks_follows_only_the_paths(read):
    keys = "".join(
        f'<key id="k{name[1]}" attr.name="{name}"/>' for name in ("tokens", "witnesses", "type")
    )
    words = ["", "in", "rex", "lex", "est", ""]
    nodes = "".join(
        f'<node id="{n}"><data key="ko">{word}</data></node>' for n, word in enumerate(words)
    )
    paths = {
        "01": "A, B, C",
        "12": "A",
        "13": "C",
        "14": "B",
        "24": "A",
        "34": "C",
        "45": "A, B, C",
    }
    edges = "".join(
        f'<edge source="{ends[0]}" target="{ends[1]}"><data key="ki">{cited}</data></edge>'
        for ends, cited in paths.items()
    )
    moved = '<edge source="4" target="1"><data key="ky">transposition</data>'
    moved += '<data key="ki">B</data></edge>'
    source = read(f"<graphml>{keys}<graph>{nodes}{edges}{moved}</graph></graphml>")
    assert texts(source) == {"A": "in rex est", "B": "in - est", "C": "in lex est"}
