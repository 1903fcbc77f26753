"""Each action through the page and through its API, beside the Python calls that it stands for.

    python benchmarks/web.py --db FOLDER --subset 'tag:"Proteus mirabilis"'

The defaults suit pubmed-bacteria. Nothing is written. The three sides take turns, and each has the median of its
warm runs. The page is timed in Chromium, from the user's action until the result is laid out.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import httpx
from common import parser_for
from playwright.sync_api import sync_playwright

import askback

sys.path.insert(0, str(Path(__file__).parents[1]))
from scripts.get_chromium import FLAGS, MISSING, find_chromium

FACTOR, ALLOWANCE = 1.2, 50

# Does something, and waits until a new element matches `result`.
TIMED = """([action, result]) => new Promise((resolve, reject) => {
  const old = new Set(document.querySelectorAll(`${result}, .failure`));
  const fresh = (selector) => [...document.querySelectorAll(selector)].find((each) => !old.has(each));
  const observer = new MutationObserver(() => {
    if (fresh(".failure")) reject(new Error(fresh(".failure").textContent));
    if (!fresh(result)) return;
    observer.disconnect();
    document.body.offsetHeight;
    resolve(performance.now() - start);
  });
  observer.observe(document.body, {childList: true, subtree: true});
  const start = performance.now();
  if (action.startsWith("#")) {
    history.pushState(null, "", action);
    dispatchEvent(new Event("navigate"));
  } else {
    document.querySelector(action).dispatchEvent(new MouseEvent("click", {bubbles: true}));
  }
})"""


class Action(NamedTuple):
    """`step` is an address to go to, or what to click. `calls` are made in turn before `result` shows."""

    name: str
    step: str
    result: str
    calls: list[tuple[str, dict[str, Any]]]


def actions(corpus: askback.Corpus, given: argparse.Namespace) -> list[Action]:
    def at(view: str, **parameters: str) -> str:
        return f"#/{view}?{urlencode(parameters)}"

    subset, query = given.subset, given.query
    best = corpus.describe(subset)
    block = corpus.views.diagram(best.query, subset).tree
    while block.parts:
        block = block.parts[0]
    measured = {"query": str(best.query), "subset": subset}
    shortest = {"query": str(best.alternatives[0].query), "subset": subset}
    id = corpus.search(query, limit=1).ids[0]
    return [
        Action(
            "describe",
            at("describe", subset=subset),
            ".diagram",
            [("describe", {"subset": subset}), ("views/diagram", measured)],
        ),
        Action(
            "terms to swap in",
            "button.term",
            ".swaps li",
            [("views/swaps", measured | {"place": block.place})],
        ),
        Action("pick an alternative", ".point", ".diagram", [("views/diagram", shortest)]),
        Action("search", at("search", query=query), ".with-side .hit", [("views/page", {"query": query})]),
        Action(
            "search with facets",
            at("search", query=query),
            ".facet",
            [("views/page", {"query": query}), ("views/facets", {"query": query})],
        ),
        Action(
            "open a document",
            ".with-side .hit button",
            ".sentence",
            [("views/document", {"id": id, "query": query})],
        ),
        Action(
            "rank",
            at("search", query=given.question, mode="words"),
            ".hit",
            [("rank", {"text": given.question, "limit": 20})],
        ),
        Action(
            "ask",
            at("ask", question=given.question),
            ".answer",
            [("ask", {"question": given.question, "explain": True})],
        ),
        Action(
            "subset graph",
            at("graph", subset=query),
            ".node-list li",
            [("views/subset_graph", {"subset": query, "limit": 25})],
        ),
        Action(
            "entity graph",
            at("graph", kind="entity", name=given.entity),
            ".node-list li",
            [("views/entity_graph", {"entity": given.entity, "limit": 16})],
        ),
        Action(
            "document graph",
            at("graph", kind="document", name=id),
            ".node-list li",
            [("views/document_graph", {"id": id, "limit": 40})],
        ),
        Action(
            "clusters",
            at("clusters", subset=query),
            ".map",
            [("cluster", {"subset": query, "points": 900, "save": False})],
        ),
        Action("info", at("corpus"), "td code", [("info", {})]),
    ]


def milliseconds(call: Callable[[str, dict[str, Any]], object], action: Action) -> float:
    start = time.perf_counter()
    for name, arguments in action.calls:
        call(name, arguments)
    return 1000 * (time.perf_counter() - start)


def measure(corpus: askback.Corpus, served: dict[str, str], given: argparse.Namespace) -> None:
    headers = {"Authorization": f"Bearer {served['token']}"}
    client = httpx.Client(base_url=f"{served['url']}/api/", headers=headers, timeout=None, trust_env=False)

    def in_python(name: str, arguments: dict[str, Any]) -> object:
        return getattr(corpus.views if "/" in name else corpus, name.rpartition("/")[2])(**arguments)

    def by_http(name: str, arguments: dict[str, Any]) -> object:
        return client.post(name, json=arguments).raise_for_status().json()

    program = find_chromium() or sys.exit(MISSING)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=FLAGS).new_page()
        page.goto(served["address"])
        page.wait_for_selector("nav a")
        print(f"{'milliseconds':22}{'Python':>8}{'API':>8}{'page':>8}{'allowed':>9}")
        for action in actions(corpus, given):
            if given.only and action.name not in given.only:
                continue
            runs = []
            for _ in range(given.runs + 2):
                own = [milliseconds(in_python, action), milliseconds(by_http, action)]
                runs.append([*own, page.evaluate(TIMED, [action.step, action.result])])
                page.keyboard.press("Escape")
                page.wait_for_timeout(200)
                page.locator(".progress").first.wait_for(state="detached")
            python, api, shown = map(statistics.median, zip(*runs[2:], strict=True))
            allowed = FACTOR * python + ALLOWANCE
            verdict = "" if max(api, shown) <= allowed else "  too slow"
            print(f"{action.name:22}{python:8.0f}{api:8.0f}{shown:8.0f}{allowed:9.0f}{verdict}", flush=True)

    if given.only:
        return
    search = Action("search", "", "", [("views/page", {"query": given.query})])
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(by_http, "describe", {"subset": given.subset, "goal": "search"})
        beside = [milliseconds(by_http, search) for _ in iter(slow.done, True)]
    print(
        f"A search beside a running describe: median {statistics.median(beside):.0f}, worst {max(beside):.0f}"
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--db", required=True)
    parser.add_argument("--namespace")
    parser.add_argument("--subset", default='tag:"Enterococcus faecalis" AND tag:"Pseudomonas aeruginosa"')
    parser.add_argument("--query", default="biofilm AND (catheter OR implant)")
    parser.add_argument("--question", default="What causes cat scratch disease?")
    parser.add_argument("--entity", default="Proteus mirabilis")
    parser.add_argument("--only", nargs="+", metavar="ACTION", help="a click needs the action before it")
    parser.add_argument("--runs", type=int, default=7)
    given = parser.parse_args()
    where = ["--db", given.db, *(["--namespace", given.namespace] if given.namespace else [])]
    command = [str(Path(sys.executable).with_name("askback")), *where, "serve", "--json", "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as server,
        askback.open(given.db, namespace=given.namespace) as corpus,
    ):
        try:
            assert server.stdout
            measure(corpus, json.loads(server.stdout.readline()), given)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
