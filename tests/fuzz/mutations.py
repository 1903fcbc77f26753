"""Small random changes to a valid input, which get deeper into a parser than noise does."""

import re

_AWKWARD = [
    *(bytes([mark]) for mark in b"\0\n\r\t \"'`\\/|,;:=*?#@&<>()[]{}-.%$"),
    *(text.encode() for text in "² ٣ İ ß \u0301 \u2028 \ufeff \x85 😀 ⊕ “ ¬".split(" ")),
    *b"\xff \xed\xa0\x80 \\ud800 &#0; &#x110000; null true [] {} [[]] NaN 1e999 -1 0 00 0000-00-00".split(),
    *b"2020-02-30 99999999999999999999 .. AND NOT NEAR/ adj or/ <a> </a> <!-- --> <![CDATA[".split(),
]
_NUMBERS = [
    b"9" * 5000,
    b"9" * 400,
    *(text.encode() for text in "0 -1 99999 1e999 1.5 ² ٣ ① 9223372036854775808".split()),
]
_PIECE = re.compile(rb'"[^"\n]{0,40}"|\w+|.', re.DOTALL)
PUMPED_BYTES = 60_000


def mutated(random, data, others):
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        data = _changed(random, data, others)
    return data


def pumped(random, data):
    """With a short stretch repeated, which finds unbounded recursion and patterns that backtrack."""
    start = random.randrange(len(data) + 1)
    stretch = data[start : start + random.randint(1, 12)] if random.random() < 0.7 else b""
    stretch = stretch or random.choice(_AWKWARD)
    rest = data[start:] if random.random() < 0.7 else b""
    return data[:start] + stretch * (random.choice([PUMPED_BYTES, 3000]) // len(stretch)) + rest


def _changed(random, data, others):
    pieces = data.splitlines(keepends=True) if random.random() < 0.2 else _PIECE.findall(data)
    start = random.randrange(len(pieces) + 1)
    end = start + random.choice([1, 1, 1, 2, 5])
    match random.randrange(9):
        case 0:
            del pieces[start:end]
        case 1:
            del pieces[start:]
        case 2:
            pieces.insert(random.randrange(len(pieces) + 1), b"".join(pieces[start:end]))
        case 3:
            pieces.insert(start, random.choice(_AWKWARD))
        case 4 | 5:
            pieces[start:end] = [random.choice(_AWKWARD)]
        case 6:
            donor = _PIECE.findall(random.choice(others))
            place = random.randrange(len(donor) + 1)
            pieces[start : random.choice([start, end])] = donor[place : place + random.randint(1, 8)]
        case 8 if numbers := list(re.finditer(rb"\d+", data)):
            number = random.choice(numbers)
            return data[: number.start()] + random.choice(_NUMBERS) + data[number.end() :]
        case 7 if data:
            place = random.randrange(len(data))
            return data[:place] + bytes([random.randrange(256)]) + data[place + 1 :]
    return b"".join(pieces)
