"""The part of a query that the full-text index can answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from askback_grammar.resolved import Token, Words
from askback_grammar.tree import And, Near, Not, Or, Query, leaves

# Lucene refuses more than 1,024 clauses, however they are nested.
MOST_CLAUSES = 1000


@dataclass(frozen=True)
class Lucene(Query):
    """Finds all hits of what it was made from: those alone where `exact`, else others too."""

    text: str
    exact: bool = True
    clauses: int = 1
    compound: bool = False
    positive: bool = True  # False where it starts from every document

    def operand(self) -> str:
        return f"({self.text})" if self.compound else self.text


EVERYTHING = Lucene("*:*", exact=False, positive=False)


def to_lucene(query: Query) -> Lucene | None:
    """The tightest single index query for `query`, or None where there is none or it is too long."""
    match query:
        case Words():
            found: Lucene | None = _words(query)
        case Near(left, right):
            sides = [side for side in map(to_lucene, (left, right)) if side]
            found = conjunction(sides, [], exact=False) if sides else None
        case Not():
            found = _all_of([query])
        case And(parts):
            found = _all_of(parts)
        case Or(parts):
            options = [option for option in map(to_lucene, parts) if option]
            found = disjunction(options) if len(options) == len(parts) else None
        case _:
            found = None
    return found if found and found.clauses <= MOST_CLAUSES else None


def candidates(query: Words | Near) -> list[Lucene]:
    """Index queries whose hits together hold all those of `query`."""
    if whole := to_lucene(query):
        return [whole]
    assert isinstance(query, Near)
    side = min((list(leaves(side)) for side in (query.left, query.right)), key=len)
    options = [_words(leaf) for leaf in side if isinstance(leaf, Words)]
    return [replace(option, exact=False) for option in disjunctions(options)]


def sure_and_unsure(query: Words | Near) -> list[Lucene]:
    """As `candidates`, but with those that need no filter in an exact query of their own.

    The text has no index field, but words that a document has and its title lacks must be in its text.
    """
    if isinstance(query, Words) and query.zone == "text":
        anywhere, in_title = _words(replace(query, zone="any")), _words(replace(query, zone="title"))
        if anywhere.exact:
            return [conjunction([anywhere], [in_title], exact=True), replace(in_title, exact=False)]
    return candidates(query)


def _all_of(parts: Sequence[Query]) -> Lucene | None:
    wanted: list[Lucene] = []
    unwanted: list[Lucene] = []
    room = MOST_CLAUSES - 1
    for part in sorted(parts, key=lambda part: isinstance(part, Not)):
        found = to_lucene(part.part if isinstance(part, Not) else part)
        if found and found.clauses <= room and (found.exact or not isinstance(part, Not)):
            (unwanted if isinstance(part, Not) else wanted).append(found)
            room -= found.clauses
    if not wanted and not unwanted:
        return None
    return conjunction(wanted, unwanted, exact=len(wanted) + len(unwanted) == len(parts))


def conjunction(wanted: Sequence[Lucene], unwanted: Sequence[Lucene], exact: bool) -> Lucene:
    # Negative clauses alone match nothing.
    required = wanted or [EVERYTHING]
    clauses = [f"+{part.operand()}" for part in required] + [f"-{part.operand()}" for part in unwanted]
    return Lucene(
        " ".join(clauses),
        exact=exact and all(part.exact for part in wanted),
        clauses=sum(part.clauses for part in (*required, *unwanted)),
        compound=True,
        positive=any(part.positive for part in wanted),
    )


def disjunction(options: Sequence[Lucene]) -> Lucene:
    if len(options) == 1:
        return options[0]
    return Lucene(
        " OR ".join(option.operand() for option in options),
        exact=all(option.exact for option in options),
        clauses=sum(option.clauses for option in options),
        compound=True,
        positive=all(option.positive for option in options),
    )


def disjunctions(options: Sequence[Lucene]) -> Iterator[Lucene]:
    """As few index queries as hold all `options`."""
    group: list[Lucene] = []
    clauses = 0
    for option in options:
        if clauses + option.clauses > MOST_CLAUSES:
            yield disjunction(group)
            group, clauses = [], 0
        group.append(option)
        clauses += option.clauses
    if group:
        yield disjunction(group)


def _words(words: Words) -> Lucene:
    prefix = "_title" if words.zone == "title" else ""
    # A wildcard in a phrase silently matches nothing, so each run of like tokens is asked for alone.
    runs: list[list[Token]] = []
    for token in words.tokens:
        if runs and token.kind == runs[-1][0].kind != "pattern":
            runs[-1].append(token)
        else:
            runs.append([token])
    asked = [_run(prefix, run) for run in runs if run[0].text.strip("*?#")]
    if len(runs) == len(asked) == 1 and words.zone != "text":
        return asked[0]
    return conjunction(asked, [], exact=False)


def _run(prefix: str, tokens: list[Token]) -> Lucene:
    first = tokens[0]
    if first.kind == "pattern":
        return Lucene(f"{prefix}_words:{_wildcard(first.text)}")
    if first.kind == "exact":
        return Lucene(f"{prefix}_words:{_phrase([token.text for token in tokens])}")
    # No two languages share a lemma, so each of these is found only in the documents of its own.
    phrases = [_phrase(lemmas) for lemmas in zip(*(token.lemmas for token in tokens), strict=True)]
    asked = f"({' OR '.join(phrases)})" if phrases[1:] else phrases[0]
    return Lucene(f"{prefix}_lemmas:{asked}", clauses=len(phrases))


def _wildcard(pattern: str) -> str:
    if "?" not in pattern:
        return pattern.replace("#", "?")
    return "/" + pattern.replace("*", ".*").replace("?", ".?").replace("#", ".") + "/"


def _phrase(keys: Sequence[str]) -> str:
    text = " ".join(keys)
    # The tokenizer lets no quote or backslash through.
    return text if text.replace("_", "").isalnum() else f'"{text}"'
