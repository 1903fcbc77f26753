"""Corpora of any size: the real abstracts first, and then their sentences recombined."""

import gzip
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice
from pathlib import Path

import orjson

JOURNALS = 3000
REUSES = 2  # for each new word, so many that were coined before are used again


class Corpora:
    def __init__(self, data: Path, folder: Path) -> None:
        self.source = data / "bio" / "pubmed-bacteria" / "docs.jsonl.gz"
        self.folder = folder

    def file(self, size: int) -> Path:
        """The first `size` documents. A smaller corpus is the start of a larger one."""
        return self._written(f"{size}.jsonl", lambda: islice(self._documents(), size))

    def addition(self, name: str, size: int = 100) -> Path:
        """Documents that no corpus has, with ids that start with `name`."""

        def documents() -> Iterator[dict]:
            for number, document in enumerate(islice(self._recombined(random.Random(name)), size)):
                yield document | {"id": f"{name}-{number}", "batch": name}

        return self._written(f"{name}.jsonl", documents)

    def _written(self, name: str, documents) -> Path:
        path = self.folder / name
        if not path.exists():
            chance = random.Random(0)
            with (partial := path.with_suffix(".partial")).open("wb") as file:
                for document in documents():
                    journal = f"Journal {int(JOURNALS ** chance.random())}"
                    fields = {"year": chance.randint(1975, 2024), "journal": journal}
                    file.write(orjson.dumps(document | fields) + b"\n")
            partial.rename(path)
        return path

    @cached_property
    def real(self) -> list[dict]:
        with gzip.open(self.source) as lines:
            records = [orjson.loads(line) for line in lines]
        random.Random(0).shuffle(records)
        return [{key: record[key] for key in ("id", "title", "abstract", "labels")} for record in records]

    def _documents(self) -> Iterator[dict]:
        yield from self.real
        yield from self._recombined(random.Random(0))

    def _recombined(self, chance: random.Random) -> Iterator[dict]:
        """A real title and labels, over sentences from other abstracts with one of those labels."""
        sentences = defaultdict(list)
        for document in self.real:
            for label in document["labels"]:
                sentences[label] += document["abstract"].removesuffix(".").split(". ")
        rare, exponent, known = self._vocabulary
        coined: list[str] = []
        for number in count(len(self.real) + 1):
            model = chance.choice(self.real)
            length = model["abstract"].count(". ") + 1
            drawn = chance.choices(sentences[chance.choice(model["labels"])], k=length)
            while known + len(coined) < known * (number / len(self.real)) ** exponent:
                coined.append(chance.choice(rare)[:5] + chance.choice(rare)[-5:])
                for word in (coined[-1], *chance.choices(coined, k=REUSES)):
                    drawn[chance.randrange(length)] += f" {word}"
            yield model | {"id": str(10**9 + number), "abstract": ". ".join(drawn) + "."}

    @cached_property
    def _vocabulary(self) -> tuple[list[str], float, int]:
        """The rare words, the exponent of Heaps' law in the real abstracts, and how many words those have."""
        from askback.language.words import tokenize

        words: Counter[str] = Counter()
        for number, document in enumerate(self.real):
            if number == len(self.real) // 2:
                halfway = len(words)
            words.update(tokenize(document["abstract"]))
        rare = sorted(word for word, uses in words.items() if uses == 1 and len(word) > 7)
        return rare, math.log2(len(words) / halfway), len(words)
