import random

import pytest

TOPICS = {
    "fruit": "apple pear cherry orchard juice harvest ripe peel",
    "boats": "sail harbour anchor mast keel rudder tide deck",
    "music": "violin chord melody choir tempo drum concert flute",
}
COMMON = "morning table paper window street people number letter garden friend".split()


def _stories(count, seed=0, prefix="d", topics=1):
    chance = random.Random(seed)
    for number in range(count):
        own = chance.sample(sorted(TOPICS), chance.randint(1, topics))
        words = [word for topic in own for word in chance.sample(TOPICS[topic].split(), 3)]
        words += chance.sample(COMMON, 4)
        chance.shuffle(words)
        yield {"id": f"{prefix}{number}", "text": f"The {' and the '.join(words)}.", "labels": own}


@pytest.fixture(scope="session")
def stories():
    """Makes documents whose words tell their topics."""
    return lambda *arguments, **options: list(_stories(*arguments, **options))
