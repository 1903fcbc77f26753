"""Whatever a parser is given, only askback's own errors come out, and it ends.

ASKBACK_TEST_FULL=1 tries a hundred times as much.
"""

import os
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.fuzz.mutations import mutated, pumped
from tests.fuzz.targets import TARGETS

import askback

EFFORT = 100 if os.environ.get("ASKBACK_TEST_FULL") else 1
TEXTS = ["query", "strategy", "pubmed", "ovid", "emsee", "shell", "address"]
SYNTAX = """a b* "c d" 'e 1 2020..2021 #1 1. 2: or/1-2 AND or NOT NEAR/3 adj2 ( ) [ ] { } [ti] [mh:noexp] .ti,ab. /di
    exp title: tag:= @s ? , ⊕ | * - \\ -- --json ; : / limit to ² é""".split()

pytestmark = pytest.mark.filterwarnings("ignore")  # of the libraries that are given damaged files


def survives(target, folder, name, data):
    try:
        TARGETS[target][1](folder, name, data)
    except askback.Error as error:
        assert error.cause and str(error)
    except Exception as error:
        error.add_note(f"{target} was given {name}: {data[:2000]!r}")
        raise


@pytest.mark.parametrize("target", TARGETS)
def test_mutations_of_valid_input(target, tmp_path):
    chance, (samples, read) = random.Random(target), TARGETS[target]
    samples = samples(tmp_path)
    valid = 0
    for name, data in samples:
        with suppress(askback.Error):
            read(tmp_path, name, data)
            valid += 1
    assert valid > len(samples) / 2
    for turn in range(1, 150 * EFFORT):
        name, data = chance.choice(samples)
        changed = (
            mutated(chance, data, [other for _, other in samples]) if turn % 70 else pumped(chance, data)
        )
        survives(target, tmp_path, name, changed)


@pytest.mark.parametrize("target", TEXTS)
@settings(max_examples=60 * EFFORT)
@given(st.lists(st.sampled_from([*SYNTAX, " ", " ", "\n"]) | st.text(max_size=3), max_size=25), st.booleans())
def test_any_text(tmp_path_factory, target, pieces, spaced):
    text = (" " if spaced else "").join(pieces)
    survives(target, tmp_path_factory.getbasetemp(), "text", text.encode())


@pytest.mark.parametrize(
    ("target", "name", "data"),
    [
        ("documents", "a.csv", b"id,text" + b",a" * 20_000 + b"\n1,rye,2\n"),
        ("documents", "a.md", b"---\ntags: " + b"[a" * 20_000 + b"\n---\nRye\n"),
        ("vocabulary", "a.txt", b"rye" + b"\n" * 100_000 + b"wheat"),
        ("ids", "a.txt", b"a" + b" " * 1_000_000 + b"b"),
        ("topics", "a.txt", b"<top>\n<num>" * 100_000),
        ("gold", "a.txt", b"7|t|Rye\n7|a|Sour\n7\t0\t" + b"9" * 5000 + b"\tRye\tFood\n"),
        ("address", "text", b"~nobody-here/a.db"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_once_crashed_or_took_the_square_of_its_size(tmp_path, target, name, data):
    survives(target, tmp_path, name, data)
