import threading
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest
from scripts.get_chromium import FLAGS, MISSING, find_chromium
from tests.conftest import drop
from tests.web.support import DOCUMENTS, PATIENCE, VOCABULARY, client_of

import askback
from askback.web.server import Server


@pytest.fixture(scope="session")
def papers(database, tmp_path_factory):
    """The demo's abstracts and a few awkward ones. Only those are analysed. No test changes the documents."""
    corpus = askback.open(database, namespace=f"T{uuid.uuid4().hex[:10]}")
    corpus.load(Path(askback.__file__).parent / "cli" / "demo.csv")
    corpus.load(DOCUMENTS)
    vocabulary = tmp_path_factory.mktemp("web") / "things.csv"
    vocabulary.write_text(VOCABULARY)
    corpus.vocabulary(vocabulary)
    corpus.analyze([document["id"] for document in DOCUMENTS], workers=1)
    corpus.save_set("picked", "picked:true")
    yield corpus
    drop(corpus)


@contextmanager
def serving(corpus):
    server = Server(corpus, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server.address
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def served(papers):
    with serving(papers) as address:
        yield address


@pytest.fixture
def served_empty(corpus):
    with serving(corpus) as address:
        yield address


@pytest.fixture
def api(served):
    with client_of(served) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which other tests must not meet."""
    from playwright.sync_api import expect, sync_playwright

    program = find_chromium() or pytest.fail(MISSING, pytrace=False)
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS, timeout=1000 * PATIENCE)


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page throws, breaks its policy, or asks another server."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    faults = []

    def open_page(address, url=None):
        def logged(message):
            if message.type in ("error", "warning") and "status of 4" not in message.text:
                faults.append(message.text)

        own = (address.url, "blob:", "file:")
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", logged)
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url or address.address)
        page.locator("main > *:visible").first.wait_for()
        return page

    yield open_page
    found = list(faults)
    context.close()
    assert not found


@pytest.fixture
def page(visit, served):
    return visit(served)
