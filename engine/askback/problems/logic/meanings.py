"""What the algebra cannot know about terms: which mean the same, and which bring others with them."""

from collections.abc import Hashable, Sequence

from askback.language.frames.keys import fits
from askback.problems.atoms import atoms
from askback_cypher.patterns import wildcard_matcher
from askback_grammar.resolved import Phrases, Stated, Token, Words
from askback_grammar.tree import And, Near, Not, Or, Query, all_of, any_of, map_leaves

MOST_ATOMS_TO_RELATE = 300  # each is tried against each


def unified(queries: Sequence[Query]) -> list[Query]:
    """With one spelling, the first, for `mouse` and `Mice`."""
    first: dict[Hashable, Query] = {}

    def representative(leaf: Query) -> Query:
        if not isinstance(leaf, Words):
            return leaf
        meaning = (
            leaf.zone,
            tuple((token.kind, token.lemmas if token.lemma else token.text) for token in leaf.tokens),
        )
        return first.setdefault(meaning, leaf)

    return [map_leaves(query, representative) for query in queries]


def with_consequences(queries: Sequence[Query]) -> list[Query]:
    """The same queries, where `"heart attack"` reads `"heart attack" AND heart` if one of them has `heart`."""
    terms = [atom for atom in atoms(queries) if isinstance(atom, Words | Near | Stated | Phrases)]
    if len(terms) > MOST_ATOMS_TO_RELATE:
        return list(queries)
    spelled_out: dict[Query, Query] = {
        atom: all_of([atom, *(other for other in terms if other is not atom and _entails(atom, other))])
        for atom in terms
    }

    def expanded(query: Query) -> Query:
        if isinstance(query, And | Or):
            return (all_of if isinstance(query, And) else any_of)(map(expanded, query.parts))
        return Not(expanded(query.part)) if isinstance(query, Not) else spelled_out.get(query, query)

    return list(map(expanded, queries))


def _entails(narrow: Query, wide: Query) -> bool:
    match narrow, wide:
        case Or(parts), _:
            return all(_entails(part, wide) for part in parts)
        case Stated(keys, zone=zone), Stated() if wide.zone in ("any", zone):
            return all(fits(key, wide.keys) for key in keys)
        case Phrases(keys, zone), Phrases() if wide.zone in ("any", zone):
            return all(any(part in key for part in wide.keys) for key in keys)
        case Words() | Near(), Phrases():
            return any(_entails(narrow, phrase) for phrase in wide.words)
        case Near(), Near():
            sides = [(wide.left, wide.right)] + [(wide.right, wide.left)] * (not wide.ordered)
            closer = narrow.distance <= wide.distance and narrow.ordered >= wide.ordered
            return closer and (narrow.left, narrow.right) in sides
        case Near(left, right), Words():
            return _entails(left, wide) or _entails(right, wide)
        case Words(tokens, zone), Words(part, wider_zone) if wider_zone in ("any", zone):
            starts = range(len(tokens) - len(part) + 1)
            return any(all(map(_is_case_of, tokens[start:], part)) for start in starts)
    return False


def _is_case_of(narrow: Token, wide: Token) -> bool:
    if narrow.kind == "pattern":
        stem = wide.text.removesuffix("*")
        is_prefix = wide.kind == "pattern" and stem.isalnum() and narrow.text.startswith(stem)
        return narrow == wide or is_prefix
    languages = {None, *(each.language for each in (*narrow.foreign, *wide.foreign))}
    if wide.kind == "pattern":
        return all(all(map(wildcard_matcher(wide.text), narrow.forms_in(code))) for code in languages)
    return all(set(narrow.forms_in(code)) <= set(wide.forms_in(code)) for code in languages)
