"""Documents with planted topics."""

import random

TOPICS = {
    "sea": "harbour sailor anchor vessel tide cargo",
    "farm": "barley tractor pasture harvest cattle barn",
    "court": "verdict jury lawyer appeal witness prison",
    "music": "violin melody concert choir rhythm piano",
    "space": "orbit rocket planet comet telescope galaxy",
    "kitchen": "oven recipe garlic butter flour spoon",
    "chess": "bishop gambit pawn rook checkmate opening",
}
COMMON = "report week people city number group result change plan morning".split()


def planted(topics, each=30, seed=0):
    """Each id starts with its topic's name."""
    rng = random.Random(seed)
    return [
        {
            "id": f"{topic}{number}",
            "title": "",
            "text": " ".join(rng.sample([*rng.sample(TOPICS[topic].split(), 4), *rng.sample(COMMON, 3)], 7)),
        }
        for topic in list(TOPICS)[:topics]
        for number in range(each)
    ]


def topic_of(id):
    return id.rstrip("0123456789")
