"""Made-up corpora whose right answers are known."""

import random

# No two share a stem or their first four letters, so each is a term of its own and no wildcard joins them.
WORDS = """
apple bridge candle dragon engine forest garden harbor island jungle kitten lemon marble needle ocean pencil
quartz river saddle tiger umbrella violin walnut xenon yogurt zebra anchor basket carpet dolphin
""".split()


def random_documents(count, seed, share=0.25, words=WORDS):
    """Function words stand between the words, so that there are no phrases."""
    rng = random.Random(seed)
    held = [[word for word in words if rng.random() < share] for _ in range(count)]
    return [
        {"id": f"d{row}", "title": "", "text": " and of the ".join([*own, "it"])}
        for row, own in enumerate(held)
    ]


def having(documents, test):
    return [document["id"] for document in documents if test(set(document["text"].split()))]
