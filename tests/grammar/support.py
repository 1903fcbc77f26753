"""Fixture files, random queries and a stand-in for the engine's resolution."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from askback_grammar.resolved import Linked, Token, Values, Words
from askback_grammar.tree import And, Concept, Not, Or, Range, Text, all_of, any_of, map_leaves

STRATEGIES = Path(__file__).parents[3] / "shared" / "data" / "strategies"
FORMS = {"mouse": ("mouse", "mice"), "model": ("model", "models")}

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def cases(name):
    """Each line is `before => after`, and may go on `=> kinds of notes`. ⏎ is a line break."""
    lines = (Path(__file__).parent / "fixtures" / f"{name}.txt").read_text("utf-8").splitlines()
    return [[*line.replace("⏎", "\n").split(" => "), ""][:3] for line in lines]


def kinds(notes):
    return " ".join(sorted({note.kind for note in notes}))


def real_strategies(dialect):
    path = STRATEGIES / f"{dialect}.jsonl"
    if not path.exists():
        pytest.skip(f"the published strategies are not at {path}")
    return {row["id"]: row["query"] for row in map(json.loads, path.read_text("utf-8").splitlines())}


def resolve(query):
    """Resolves as the engine does without a corpus, with the inflections of FORMS."""

    def token(word, exact):
        if re.search("[*?#]", word):
            return Token("pattern", word)
        return Token("exact", word) if exact else Token("inflected", word, word, FORMS.get(word, (word,)))

    def leaf(written):
        match written:
            case Text(text, None | "title" | "text" as zone, exact):
                tokens = tuple(token(word, exact) for word in re.findall(r"[\w*?#]+", text.lower()))
                return Words(tokens, zone or "any", written=written)
            case Text() | Range():
                return Values(written.field, (), written=written)
            case Concept(kind, name, narrower, major, qualifiers):
                relationship = "TAGGED" if kind == "tag" else "MENTIONS"
                ids, names = (None, ()) if name == "*" else ((), (name,))
                return Linked(
                    relationship, ids, names, narrower, major, qualifiers, ("mesh",), written=written
                )
        return written

    return map_leaves(query, leaf)


def boolean_queries(atoms, max_leaves=10):
    def extend(inner):
        several = st.lists(inner, min_size=2, max_size=4)
        return st.one_of(several.map(all_of), several.map(any_of), inner.map(Not))

    return st.recursive(atoms, extend, max_leaves=max_leaves)


def holds(query, truth):
    match query:
        case And(parts):
            return all(holds(part, truth) for part in parts)
        case Or(parts):
            return any(holds(part, truth) for part in parts)
        case Not(part):
            return not holds(part, truth)
    return truth[query]
