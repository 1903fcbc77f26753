import inspect
import json
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

import httpx
import jsonschema
import psutil
import pytest
from tests.web.support import PATIENCE, EndlessWork, client_of, until

from askback.errors import UsageError
from askback.serialise import to_json
from askback.web import limits
from askback.web.app import OPERATIONS
from askback.web.operation import Upload
from askback.web.server import Server
from askback_cypher.escape import Statement

READS = {
    "info": {},
    "sets": {},
    "documents": {"subset": "zebra"},
    "search": {"query": "coffee AND NOT sleep", "limit": 3},
    "rank": {"text": "coffee at night", "sentences": True},
    "describe": {"subset": "@picked", "ban": ["coffee", "tea"], "terms": 3},
    "explain": {"query": "coffee AND sleep", "against": "@picked", "document": "1"},
    "translate": {"query": "coffee", "to": "ovid"},
    "simplify": {"query": "tea OR (tea AND milk)"},
    "compare": {"first": "tea", "second": "tea OR milk"},
    "ask": {"question": "Who bought YouTube?", "neural": False, "explain": True},
    "cluster": {"k": 2, "points": 5},
    "keywords": {"subset": "@picked"},
    "summarize": {"subset": "@picked"},
    "similar": {"subset": "@picked", "limit": 2},
    "classify": {"subset": "zebra", "learn": "NOT zebra", "by": ["topic"]},
    "entities": {"subset": "zebra"},
    "relations": {"subset": "zebra"},
    "frames": {"subset": "zebra"},
    "ellipses": {"text": "B and T cells"},
    "parse": {"text": "Zebras run."},
    "views/overview": {},
    "views/complete": {"text": "t"},
    "views/page": {"query": "zebra"},
    "views/excerpts": {"ids": ["firm"], "query": "google"},
    "views/facets": {"query": "zebra"},
    "views/diagram": {"query": "coffee AND NOT tea", "subset": "@picked"},
    "views/edit": {"query": "coffee AND tea", "place": [1], "term": "sleep"},
    "views/swaps": {"query": "coffee AND tea", "place": [1], "subset": "@picked"},
    "views/document": {"id": "cells:1", "query": "zebra"},
    "views/subset_graph": {"subset": "zebra"},
    "views/entity_graph": {},
    "views/document_graph": {"id": "firm"},
    "views/expand": {"node": "term:tea"},
}


def conforms(description, response):
    """Both what was sent and what came back."""
    request = response.request
    operation = description["paths"][request.url.path][request.method.lower()]
    parts = [(response.content, operation["responses"]["200" if response.is_success else "default"])]
    parts += [(request.content, operation["requestBody"])] if request.content else []
    for content, part in parts:
        schema = part["content"]["application/json"]["schema"] | description
        jsonschema.Draft202012Validator(schema).validate(json.loads(content))


def test_reads_give_pythons_results_as_described_and_write_nothing(api, papers):
    description = api.get("openapi.json").json()
    with_get = {path for path, verbs in description["paths"].items() if "get" in verbs}
    assert with_get == {f"/api/{name}" for name in [*READS, "views/report", "jobs/{name}"]}
    for schema in description["components"]["schemas"].values():
        schema["additionalProperties"] = False
    revision = papers.store.state()["revision"]
    for name, arguments in READS.items():
        unsaved = {"save": False} if name == "cluster" else {}
        result = attrgetter(name.replace("/", "."))(papers)(**arguments, **unsaved)
        for response in (api.get(name, params=arguments), api.post(name, json=arguments)):
            assert response.json() == json.loads(to_json(result)), name
        conforms(description, response)
    conforms(description, api.get("search", params={"query": "a AND ("}))
    assert papers.store.state()["revision"] == revision


def test_described_arguments_and_defaults_are_pythons(papers):
    for operation in OPERATIONS:
        parameters = dict(inspect.signature(attrgetter(operation.method)(papers)).parameters)
        if parameters.pop("options", None):
            parameters = dict(inspect.signature(papers.describe).parameters) | parameters
        for name, field in operation.arguments.model_fields.items():
            if name == "name" and issubclass(operation.arguments, Upload):
                continue
            assert name in parameters, (operation.method, name)
            if not field.is_required() and name != "save":
                assert field.default == parameters[name].default, (operation.method, name)


def test_results_and_errors_are_those_of_the_command(api, papers, cli):
    for query in ("coffee", "coffee AND autor:x"):
        assert (
            api.get("search", params={"query": query}).text
            == cli(papers, "search", query, "--json")[1].strip()
        )


def test_subsets_of_ids_weights_and_marks(api):
    sizes = [
        api.post("views/diagram", json={"query": "coffee", "subset": subset}).json()["size"]
        for subset in (
            [1, "2"],
            {"1": 1, "2": 0.5, "3": 0},
            {"of": "zebra", "relevant": [1], "irrelevant": ["firm"]},
        )
    ]
    assert sizes == [2, 2, 3]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": b"Bearer \xe9"}, 401),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1:1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_strangers_are_refused(api, headers, status):
    for verb, path in [("GET", "info"), ("GET", "openapi.json"), ("POST", "delete_set"), ("OPTIONS", "info")]:
        response = api.request(verb, path, headers=headers)
        assert (response.status_code, list(response.json())) == (status, ["error"])
        assert "access-control-allow-origin" not in response.headers


def test_the_page_holds_no_secret_and_has_a_strict_policy(api, served):
    page = api.get(served.url, headers={"Authorization": ""})
    assert page.is_success and served.token not in page.text
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert api.get(served.url, headers={"Host": "rebound.example"}).status_code == 403
    assert api.get("info", headers={"Host": f"localhost:{served.port}"}).is_success
    assert api.get(f"{served.url}/static/%2e%2e/guard.py").status_code == 404


def test_no_argument_is_a_path(api, tmp_path):
    (tmp_path / "ids.txt").write_text("1\n2\n")
    found = api.post("documents", json={"subset": str(tmp_path / "ids.txt")})
    assert found.status_code == 400 or found.json() == []
    for name, arguments in [
        ("rank", {"text": "tea", "encoder": str(tmp_path)}),
        ("ask", {"question": "Who?", "reader": str(tmp_path)}),
        ("entities", {"learn": str(tmp_path)}),
        ("analyze", {"model": str(tmp_path)}),
        ("describe", {"subset": "@picked", "report": str(tmp_path / "out.html")}),
    ]:
        assert "not permitted" in api.post(name, json=arguments).json()["error"]["cause"]


@pytest.mark.parametrize(
    "name", ["../up.csv", "a/b.csv", "a\\b.csv", "C:b.csv", "..", "", "a\0.csv", "a" * 300]
)
def test_an_uploads_name_is_only_a_name(api, name):
    response = api.post("views/members", params={"name": name}, content=b"1\n")
    assert response.status_code == 400 and response.json()["error"]["cause"].startswith("name:")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff",
        b'{"query": 1}',
        b'{"query": "\\ud800"}',
        b'{"query": "a", "limit": -1}',
        b"[" * 99999,
    ],
    ids=range(8),
)
def test_bad_bodies_are_explained(api, body):
    response = api.post("search", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 400 and response.json()["error"]["fix"]


def test_a_call_without_arguments_needs_no_body(api):
    assert api.post("sets").json() == api.get("sets").json()
    assert api.post("search").status_code == 400


def test_only_post_writes(api):
    assert api.get("search", params={"query": "tea", "save": "tea"}).status_code == 400
    assert api.get("delete_set", params={"name": "picked"}).status_code == 405
    assert api.post("search", json={"query": "tea", "save": "tea"}).is_success
    assert api.post("delete_set", json={"name": "tea"}).is_success


def test_large_requests_are_refused(api, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_JSON", 100)
    monkeypatch.setattr(limits, "LARGEST_FILE", 1000)
    assert api.post("search", json={"query": "tea " * 50}).status_code == 413
    assert api.post("views/members?name=a.txt", content=b"1\n" * 400).is_success
    assert api.post("views/members?name=a.txt", content=b"1\n" * 600).status_code == 413
    assert api.post("views/members?name=a.txt", content=iter([b"1\n" * 600])).status_code == 413


@pytest.fixture
def empty_api(served_empty):
    with client_of(served_empty) as client:
        yield client


def test_an_empty_database_takes_files(empty_api):
    assert empty_api.get("views/overview").json()["documents"] == 0
    assert "nothing has been loaded" in empty_api.get("search?query=a").json()["error"]["cause"]

    def load(number):
        content = f"id,text\n{number},aspirin helps\n"
        return empty_api.post(f"views/load?name={number}.csv", content=content).json()["new"]

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(load, range(3))) == [1, 1, 1]
    assert empty_api.post("views/vocabulary?name=v.csv", content="id,name\nA,aspirin\n").json()["new"] == 1
    assert empty_api.get("search?query=entity:aspirin").json()["count"] == 3


def test_slow_work_shows_progress_blocks_nothing_and_can_be_cancelled(api, papers, monkeypatch):
    monkeypatch.setattr(papers, "rank", work := EndlessWork())
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(api.get, "rank?text=a", headers={"X-Job": "slow"})
        assert work.begun.wait(PATIENCE)
        step = {"task": "Counting sheep", "total": 10, "unit": "sheep", "done": 3}
        assert api.get("jobs/slow").json() == {"running": True, "steps": [step]}
        assert api.get("search?query=zebra").json()["count"] == 3 and not slow.done()
        api.delete("jobs/slow")
        assert slow.result().status_code == 499
    assert not api.get("jobs/slow").json()["running"]


def test_hanging_up_cancels(served, papers, monkeypatch):
    monkeypatch.setattr(papers, "rank", work := EndlessWork())
    head = f"GET /api/rank HTTP/1.1\r\nHost: 127.0.0.1:{served.port}\r\nAuthorization: Bearer {served.token}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", served.port)) as connection:
        connection.sendall(head.encode())
        assert work.begun.wait(PATIENCE)
    assert work.ended.wait(PATIENCE / 2)


def test_cancelling_ends_a_running_statement(api, papers, monkeypatch):
    endless = f"UNWIND range(1, 10000) AS a UNWIND range(1, 2000000) AS b RETURN sum(b % a) AS {papers.store.namespace}"
    monkeypatch.setattr(papers, "info", lambda: papers.store.connection.read(Statement(endless, {})))

    def is_running():
        return endless in [
            row["currentQuery"] for row in papers.cypher("SHOW TRANSACTIONS YIELD currentQuery")
        ]

    with ThreadPoolExecutor() as threads:
        slow = threads.submit(api.get, "info", headers={"X-Job": "statement"})
        until(is_running)
        api.delete("jobs/statement")
        assert slow.result().status_code == 499
    until(lambda: not is_running())


def test_calls_side_by_side_give_what_they_give_alone(api, papers):
    calls = [
        (name, READS[name]) for name in ("describe", "rank", "search", "views/swaps", "views/subset_graph")
    ]
    alone = [api.post(name, json=arguments).text for name, arguments in calls]
    papers.cypher("RETURN 1", write=True)  # drops the caches
    with ThreadPoolExecutor(10) as threads:
        assert list(threads.map(lambda call: api.post(call[0], json=call[1]).text, calls * 2)) == alone * 2


def test_threads_compute_a_cached_value_once(papers):
    runs = []

    def compute():
        runs.append(1)
        time.sleep(0.05)
        return object()

    papers.store.state()
    with ThreadPoolExecutor(4) as threads:
        values = set(threads.map(lambda _: papers.store.cached("once", compute), range(4)))
    assert len(values) == len(runs) == 1


def test_a_taken_port_is_explained(papers, served):
    with pytest.raises(UsageError, match=f"cannot listen on port {served.port}"):
        Server(papers, served.port)


def test_the_command_listens_on_loopback_and_logs_no_token(papers):
    where = ["--db", str(papers.store.connection), "--namespace", papers.store.namespace]
    command = [
        sys.executable,
        "-c",
        "from askback.cli import main; main()",
        *where,
        "serve",
        "--json",
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert select.select([process.stdout], [], [], PATIENCE)[0]
            printed = json.loads(process.stdout.readline())
            headers = {"Authorization": f"Bearer {printed['token']}"}
            url = f"{printed['url']}/api/search?query=zebra"
            assert httpx.get(url, headers=headers, timeout=PATIENCE, trust_env=False).json()["count"] == 3
            sockets = psutil.Process(process.pid).net_connections()
            assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [
                ("127.0.0.1", printed["port"])
            ]
            process.send_signal(signal.SIGTERM)
            assert process.communicate(timeout=PATIENCE) == ("", "") and process.returncode == 0
        finally:
            process.kill()
