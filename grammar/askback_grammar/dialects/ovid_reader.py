"""Reads Ovid MEDLINE searches: the tokens, commands, proximity and order of operators."""

import re

from askback_grammar import limits
from askback_grammar.dialects import ovid_fields
from askback_grammar.dialects.reading import (
    LEFT_OUT,
    PHRASE,
    Item,
    Step,
    StrategyReader,
    ends_in_bare_and,
    joined,
    scan,
)
from askback_grammar.errors import QueryError, Span
from askback_grammar.lexicon import QUOTES
from askback_grammar.proximity import near
from askback_grammar.tree import Query, all_of, any_of

LIMIT = "limit"  # in place of a field suffix: the terms name limits

_OPERATOR = rf"(?:and|or|not|adj[0-9]*+)(?![^\s()#{QUOTES}])"
_ENDS = rf"(?=\s*+(?:$|[)\[]|{_OPERATOR}))"
_CODE = r"(?!or\b)[a-z]{2}\b"
_SUFFIX = rf"\.\s?{_CODE}(?:\s?[,.]\s?{_CODE}){{0,30}}+(?:\.(?![^\s()\[])|(?:\s?[.,])?{_ENDS})"
_SLASH = rf"/(?:\s?{_CODE}(?:\s?,\s?{_CODE}){{0,90}}+)?(?:\s?exp\b)?\.?{_ENDS}"
_COMMENT = rf"(?<![^\s/.)])\[[^\[\]]*+\]{_ENDS}"
_WORD = rf"(?:[^\s()./\[{QUOTES}]++|(?!{_SUFFIX}|{_SLASH}|{_COMMENT})[./\[]|{PHRASE})++"
_LINES = r"#?[0-9]++(?:\s?[-–‐]\s?#?[0-9]++)?"
_TOKEN = re.compile(
    rf"(?P<lines>(?:and|or)\s?/\s?{_LINES}(?:\s?,\s?{_LINES})*+)|(?P<operator>{_OPERATOR})|(?P<open>\()"
    rf"|(?P<comment>{_COMMENT})|(?:(?P<close>\))|(?P<term>[{QUOTES}]??{_WORD}(?:\s++(?!{_OPERATOR}){_WORD})*+"
    rf"[{QUOTES}]?))(?:\s*+(?:(?P<suffix>{_SUFFIX})|(?P<slash>{_SLASH})))?|(?P<stray>\S)",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    rf"(?:limit\s+#?(?P<limited>[0-9]+)\s+to\b|remove\s+duplicates\s+from\s+#?(?P<deduplicated>[0-9]+)\s*$"
    rf"|(?P<combined>(?:and|or)\s+[0-9]+\s?[-–‐]\s?[0-9]+(?:\s?,\s?{_LINES})*)\s*$|(?P<kept>from\s+[0-9]+\s+keep\b))",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"#?\s?([0-9]+)\.?(?:\s+use\s+([\w,]+))?", re.IGNORECASE)


class Reader(StrategyReader):
    def read_search(self, start: int, end: int) -> Query:
        span = Span(start, end)
        command = _COMMAND.match(self.layout.text, start, end)
        if not command:
            return self.expression(self._tokens(start, end), span)
        if command["kept"]:
            raise QueryError(
                "'keep' picks records by their place in Ovid's list", "remove the line", span=span
            )
        if command["combined"]:
            self.notes.repair(f"'{command['combined']}' lacks the slash after its operator", span)
            return self._combination(command["combined"], span)
        group = "limited" if command["limited"] else "deduplicated"
        query = self.reference(command[group], Span(*command.span(group)))
        if command["deduplicated"]:
            self.notes.approximate(
                "'remove duplicates' does nothing: a corpus holds each document once", span
            )
            return query
        limit = self.expression(self._tokens(command.end(), end), span, LIMIT)
        return query if limit is LEFT_OUT else all_of([query, limit])

    def _tokens(self, start: int, end: int) -> list[Item]:
        tokens: list[Item] = []
        for found in scan(_TOKEN, self.layout.text, start, end):
            span = Span(*found.span())
            suffix = self._field_codes(found["suffix"], span) if found["suffix"] else ""
            if found["comment"]:
                self.notes.repair("remarks in square brackets are ignored", span)
            elif found["stray"] or found["term"] in (".", ",", ";"):
                self.notes.repair(f"a stray '{found[0]}' is ignored", span)
            elif found["slash"] and found["term"]:
                tokens.append(Item("heading", found["term"], span, found["slash"]))
                if ends_in_bare_and(tokens) and _is_one_heading(tokens[-3].text, found["term"]):
                    self.whole_heading(tokens)
            elif found["slash"]:
                raise QueryError(
                    "a slash follows a heading, not a bracket",
                    'give each heading its own slash, and quote one that holds brackets: "Thyroid (USP)"/',
                    span=span,
                )
            elif found["term"]:
                tokens.append(Item("term", found["term"], span, suffix))
            elif found["open"] or found["close"]:
                tokens.append(Item(found[0][0], "", span, suffix))
            else:
                tokens.append(Item("lines" if found["lines"] else "operator", found[0], span))
        return tokens

    def _field_codes(self, suffix: str, span: Span) -> str:
        codes = ",".join(re.findall("[a-z]{2}", suffix.lower()))
        if suffix.lower() != f".{codes}.":
            self.notes.repair(f"the field suffix '{suffix}' is read as '.{codes}.'", span)
        return codes

    def read_group(self, group: Item, suffix: str) -> Query:
        group.items = _with_chains(group.items)
        return super().read_group(group, suffix)

    def read_operand(self, item: Item, suffix: str) -> Query:
        if item.kind == "lines":
            return self._combination(item.text, item.span)
        if item.kind == "chain":
            return self._proximity(item, item.suffix or suffix)
        if item.kind == "term" and not (item.suffix or suffix):
            if line := _REFERENCE.fullmatch(item.text):
                if line[2]:
                    self.notes.approximate(f"'use {line[2]}' is ignored: there is one corpus", item.span)
                return self.reference(line[1], item.span)
            if self.earlier and re.fullmatch(r"#?[0-9]+(?:[\s,]+#?[0-9]+)+", item.text):
                raise _no_operator(item.span)
        return self.counted(self._term(item, suffix), item.span)

    def _term(self, item: Item, suffix: str) -> Query:
        words, quoted = self.unquoted(item.text, item.span), item.text[0] in QUOTES
        if not any(map(str.isalnum, words)):
            raise QueryError("there is no word in this term", "add one, or remove the term", span=item.span)
        if suffix == LIMIT:
            return ovid_fields.read_limit(words, self.notes, item.span)
        if item.kind == "term":
            return ovid_fields.read_words(words, quoted, item.suffix or suffix, self.notes, item.span)
        if suffix and item.suffix != "/":  # `(PET/CT or MRI).ti.` holds no heading
            return ovid_fields.read_words(words + item.suffix, quoted, suffix, self.notes, item.span)
        return ovid_fields.read_heading(words, quoted, item.suffix, self.notes, item.span)

    def _combination(self, text: str, span: Span) -> Query:
        parts = []
        for first, last in re.findall(r"([0-9]+)(?:\s?[-–‐]\s?#?([0-9]+))?", text):
            numbers = range(limits.number(first), limits.number(last or first) + 1)
            if not numbers:
                raise QueryError("the range ends before it starts", f"write {last}-{first}", span=span)
            parts += [self.reference(str(number), span) for number in numbers]
        return joined("or" if text[0] in "oO" else "and", parts)

    def _proximity(self, chain: Item, suffix: str) -> Query:
        positioned = ovid_fields.positioned_codes(suffix, self.notes, chain.span)
        operators, sides = chain.items[1::2], chain.items[::2]
        query, *others = [self.read_item(side, positioned or suffix) for side in sides]
        if not positioned:
            return all_of([query, *others])
        for operator, other in zip(operators, others, strict=True):
            digits = operator.text[len("adj") :]
            distance = max(0, limits.number(digits) - 1)
            size = self.budget.gauge.measure(query).terms + self.budget.gauge.measure(other).terms
            query = near(query, other, distance, not digits, operator.span, self.budget.gauge)
            if self.budget.gauge.measure(query).terms > size:
                self.counted(query, operator.span)
        return query

    def missing_operator(self, before: Item, after: Item) -> None:
        raise _no_operator(after.span)

    def join(self, steps: list[Step], span: Span) -> Query:
        alternatives = [[steps[0][1]]]
        for operator, query in steps[1:]:
            if operator == "or":
                alternatives.append([])
            alternatives[-1].append(query)
        if 1 < len(alternatives) < len(steps):
            self.notes.approximate("'or' meets 'and' or 'not' without brackets, and is applied last", span)
        return any_of(map(all_of, alternatives))


def _no_operator(span: Span) -> QueryError:
    return QueryError("an operator is missing here", "put 'and' or 'or' between the two parts", span=span)


def _is_one_heading(first: str, last: str) -> bool:
    return first.lower().startswith(("exp ", "*")) or (first[0].isupper() and last[0].isupper())


def _is_adjacency(item: Item) -> bool:
    return item.kind == "operator" and item.text.lower().startswith("adj")


def _with_chains(items: list[Item]) -> list[Item]:
    """Gathers `a adj2 b adj c` into one item. A suffix at its end is that of the whole chain."""
    gathered: list[Item] = []
    position = 0
    while position < len(items):
        item = items[position]
        position += 1
        if not _is_adjacency(item):
            gathered.append(item)
            continue
        if not gathered or position == len(items) or "operator" in (gathered[-1].kind, items[position].kind):
            raise QueryError(
                f"'{item.text}' needs a term on each side", "add one, or remove it", span=item.span
            )
        if gathered[-1].kind != "chain":
            gathered[-1] = Item("chain", "", item.span, items=[gathered[-1]])
        chain, side = gathered[-1], items[position]
        chain.items += [item, side]
        if side.kind != "heading" and side.suffix:
            chain.suffix, side.suffix = side.suffix, ""
        position += 1
    return gathered
