"""Random corpora and queries, with a plain loop that says which documents match.

It shares no code with askback: each query is made as its text and, beside it, as a Python test.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

FAMILIES = [
    ("mouse", "mice"),
    ("rat", "rats"),
    ("rate", "rates", "rated"),
    ("organ", "organs"),
    ("organic",),
    ("a",),
    ("6",),
]
WORDS = [word for family in FAMILIES for word in family]
PATTERNS = ["ra*", "organ*", "*s", "m*e", "rat?", "rat#", "r#t?", "a*", "*"]
PARENTS = {
    "Animals": [],
    "Rodents": ["Animals"],
    "Pets": ["Animals"],
    "Hamsters": ["Rodents", "Pets"],
    "Wild Voles": ["Rodents"],
    "Plants": [],
}
MENTIONED = {"hamsters": "Hamsters", "pets": "Pets", "plants": "Plants"}
QUALIFIERS = ["genetics", "drug therapy"]
JOURNALS = ["Gut", "Gut Microbes", "Cell"]
SETS = ["odd", "few"]


@dataclass
class Paper:
    id: str
    title: list[str]
    text: list[str]
    fields: dict
    headings: dict  # a name's `major` and `qualifiers`
    sets: list[str]

    def row(self):
        mesh = [
            "/".join(["*" * major + name, *qualifiers]) for name, (major, qualifiers) in self.headings.items()
        ]
        return {
            "id": self.id,
            "title": " ".join(self.title).title(),
            "text": ", ".join(self.text),
            "mesh": mesh,
            **self.fields,
        }


def random_papers(random, count):
    def words(most):
        return random.choices(WORDS + list(MENTIONED), k=random.randint(0, most))

    papers = []
    for number in range(count):
        fields = {
            "year": random.randint(2000, 2006),
            "score": random.choice([-1.5, 0.5, 2, 10]),
            "seen": f"2020-0{random.randint(1, 4)}-1{random.randint(0, 2)}",
            "journal": random.choice(JOURNALS),
            "keywords": random.sample(["gut flora", "flora", "cell wall"], 2),
        }
        headings = {
            name: (random.random() < 0.4, random.sample(QUALIFIERS, random.randint(0, 2)))
            for name in random.sample(list(PARENTS), random.randint(0, 3))
        }
        title = words(4)
        kept = {name: value for name, value in fields.items() if number < 3 or random.random() < 0.7}
        kept |= {"journal": JOURNALS[number]} if number < 3 else {}
        sets = ["odd"] * (number % 2) + ["few"] * (number % 7 == 0)
        papers.append(Paper(str(number), title, words(12) or ([] if title else ["a"]), kept, headings, sets))
    return papers


@dataclass
class Case:
    text: str
    holds: Callable[[Paper], bool]

    def ids(self, papers):
        return [paper.id for paper in papers if self.holds(paper)]


def random_query(random, terms):
    if terms == 1:
        case = random.choice([_words] * 4 + [_proximity] * 2 + [_tag, _tag, _entity, _field, _range, _set])(
            random
        )
    else:
        cuts = sorted(random.sample(range(1, terms), random.randint(1, min(3, terms - 1))))
        parts = [
            random_query(random, end - start) for start, end in zip([0, *cuts], [*cuts, terms], strict=True)
        ]
        case = joined(random.choice(["AND", "OR"]), parts)
    return negation(case) if random.random() < 0.25 else case


def joined(operator, parts):
    combine = all if operator == "AND" else any
    text = f" {operator} ".join(part.text for part in parts)
    return Case(f"({text})", lambda paper: combine(part.holds(paper) for part in parts))


def negation(case):
    return Case(
        f"NOT ({case.text})" if case.text.startswith("NOT") else f"NOT {case.text}",
        lambda paper: not case.holds(paper),
    )


def _fits(typed, exact, word):
    if typed in PATTERNS:
        return bool(re.fullmatch(typed.replace("*", ".*").replace("?", ".?").replace("#", "."), word))
    return word == typed or (not exact and any(typed in family and word in family for family in FAMILIES))


def _phrase(random):
    """Its text, and what finds its starts and ends in a list of words."""
    typed = [
        random.choice(PATTERNS if random.random() < 0.25 else WORDS)
        for _ in range(random.choice([1, 1, 1, 2, 2, 3]))
    ]
    exact = random.random() < 0.3

    def places(words):
        return {
            (start, start + len(typed))
            for start in range(len(words) - len(typed) + 1)
            if all(_fits(each, exact, words[start + offset]) for offset, each in enumerate(typed))
        }

    return "=" * exact + '"' + " ".join(typed) + '"', places


def _side(random, depth):
    if depth and random.random() < 0.2:
        return _near(random, depth - 1)
    options = [_phrase(random) for _ in range(random.choice([1, 1, 2, 3]))]
    text = "(" + " OR ".join(text for text, _ in options) + ")"
    return text, lambda words: {place for _, places in options for place in places(words)}


def _near(random, depth):
    (left, lefts), (right, rights) = _side(random, depth), _side(random, depth)
    distance, operator = random.randint(0, 3), random.choice(["NEAR", "BEFORE"])

    def places(words):
        others = rights(words)
        pairs = [(first, second) for first in lefts(words) for second in others]
        pairs += [(second, first) for first, second in pairs] if operator == "NEAR" else []
        return {(first[0], second[1]) for first, second in pairs if 0 <= second[0] - first[1] <= distance}

    return f"({left} {operator}/{distance} {right})", places


def _in_zone(random, text, places):
    zone = random.choice(["", "", "title", "text"])
    zones = [zone] if zone else ["title", "text"]
    return Case(
        f"{zone}:{text}" if zone else text, lambda paper: any(places(getattr(paper, each)) for each in zones)
    )


def _words(random):
    return _in_zone(random, *_phrase(random))


def _proximity(random):
    return _in_zone(random, *_near(random, 1))


def _is_under(name, top):
    return name == top or any(_is_under(parent, top) for parent in PARENTS[name])


def _concept(random):
    top, alone = random.choice(list(PARENTS)), random.random() < 0.3
    return "=" * alone + f'"{top}"', lambda name: name == top if alone else _is_under(name, top)


def _tag(random):
    text, covers = ("*", lambda name: True) if random.random() < 0.15 else _concept(random)
    only_major = random.random() < 0.3
    wanted = random.sample(QUALIFIERS, random.choice([0, 0, 1, 2]))
    return Case(
        ("major:" if only_major else "tag:")
        + text
        + "/" * bool(wanted)
        + ",".join(f'"{each}"' for each in wanted),
        lambda paper: any(
            covers(name) and (major or not only_major) and (not wanted or set(wanted) & set(qualifiers))
            for name, (major, qualifiers) in paper.headings.items()
        ),
    )


def _entity(random):
    text, covers = _concept(random)
    return Case(
        f"entity:{text}",
        lambda paper: any(covers(MENTIONED[word]) for word in paper.title + paper.text if word in MENTIONED),
    )


def _field(random):
    year, id = random.randint(2000, 2006), str(random.randint(0, 50))
    return random.choice(
        [
            Case(f"year:{year}", lambda paper: paper.fields.get("year") == year),
            Case(f"id:{id}", lambda paper: paper.id == id),
            Case("journal:gut", lambda paper: paper.fields.get("journal") == "Gut"),
            Case("journal:gut*", lambda paper: paper.fields.get("journal", "").startswith("Gut")),
            Case("journal:(microbe OR cell)", lambda paper: paper.fields.get("journal") in JOURNALS[1:]),
            Case("keywords:gut", lambda paper: "gut flora" in paper.fields.get("keywords", ())),
        ]
    )


def _range(random):
    field, values = random.choice(
        [
            ("year", range(1999, 2008)),
            ("score", [-2, -1.5, 0, 2, 9.5]),
            ("seen", ["2020-01-11", "2020-02-10", "2020-03-31"]),
        ]
    )
    low, high = sorted(random.choices(values, k=2))
    low, high = random.choice([(low, high), (None, high), (low, None)])

    def holds(paper):
        value = paper.fields.get(field)
        return value is not None and (low is None or low <= value) and (high is None or value <= high)

    return Case(f"{field}:{'' if low is None else low}..{'' if high is None else high}", holds)


def _set(random):
    name = random.choice(SETS)
    return Case(f"@{name}", lambda paper: name in paper.sets)
