import threading
import time

import httpx

from askback.progress import progress

PATIENCE = 120  # seconds, for a machine that is busy with other things
MARKUP = "<img src=x onerror=window.ran=1>"

DOCUMENTS = [
    {
        "id": "markup",
        "title": f"{MARKUP} Zebras and coffee",
        "text": f"Zebras drink coffee {MARKUP} at noon. Caffeine causes insomnia.",
        "topic": MARKUP,
        "labels": [MARKUP, "Animals"],
    },
    {
        "id": "cells:1",
        "title": "🧪 Lymphocytes of zebras",
        "text": "🧪🧪 Caffeine causes insomnia in zebras. We counted B and T cells in polluted air.",
        "year": 2020,
        "labels": ["Animals", "Blood"],
    },
    {
        "id": "firm",
        "title": "A sale",
        "text": "Google bought YouTube in 2006. Zebras were not told.",
        "year": 2006,
        "labels": ["Animals"],
    },
]
VOCABULARY = """id,name,kind,broader
C0,stimulant,chemical,
C1,caffeine,chemical,C0
C2,coffee,food,
D1,insomnia,disease,
"""


def client_of(address):
    headers = {"Authorization": f"Bearer {address.token}"}
    return httpx.Client(base_url=f"{address.url}/api/", headers=headers, timeout=PATIENCE, trust_env=False)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


class EndlessWork:
    """Stands in for a method of the corpus: it reports progress until it is cancelled."""

    def __init__(self):
        self.begun, self.ended = threading.Event(), threading.Event()

    def __call__(self, *_, **__):
        try:
            with progress("Counting sheep", 10, "sheep") as advance:
                advance(3)
                self.begun.set()
                until(lambda: advance(0))
        finally:
            self.ended.set()
