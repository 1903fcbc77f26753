import logging
import random
import traceback

import pytest
from tests.pubmed.eutils import Index, Paper

from askback.errors import UsageError
from askback.formats.pubmed_service import Service, ServiceError
from askback.problems.pubmed.fetching import list_ids

BUSY = "<eSearchResult><ERROR>Search Backend failed: try later</ERROR></eSearchResult>"


@pytest.mark.parametrize(("api_key", "rate"), [("", 3), ("abc123", 10)])
def test_requests_are_named_and_keep_to_the_rate(server, monkeypatch, api_key, rate):
    monkeypatch.setenv("NCBI_API_KEY", api_key)
    for _ in range(12):
        Service().search("asthma")
    times = [request.time for request in server.requests]
    assert all(1 < later - earlier < 1.5 for earlier, later in zip(times, times[rate:], strict=False))
    first = server.requests[0]
    assert (first["tool"], first["email"]) == ("askback", "reader@example.org")
    assert first.parameters.get("api_key", [""]) == [api_key]


def test_a_long_query_arrives_as_typed_and_outside_the_address(server):
    query = " OR ".join(['"β & c=d+%20#"[tiab]'] * 1000)
    Service().search(query)
    assert (server.requests[0]["term"], server.requests[0].path) == (query, "/eutils/esearch.fcgi")


@pytest.mark.parametrize(
    "trouble",
    [
        (429, '{"error":"API rate limit exceeded"}', {}),
        (502, "Bad gateway", {"Retry-After": "soon"}),
        (None, "", {}),
        BUSY,
        "<!DOCTYPE html><html><title>Down</title></html>",
        "<eSearchResult><Count>3</Count><IdL",
        "<eSearchResult/>",
        "",
    ],
)
def test_passing_trouble_is_retried(server, trouble):
    server.script = [trouble, trouble]
    assert Service().search("Asthma[mh]").count == 201
    assert len(server.requests) == 3


def test_retry_after_is_obeyed_and_retries_end(server):
    server.script = [(429, "", {"Retry-After": 30})] * 9
    with pytest.raises(ServiceError, match=r"5 times: HTTP 429\n.*NCBI_API_KEY"):
        Service().search("asthma")
    assert [request.time - server.requests[0].time for request in server.requests] == pytest.approx(
        [0, 30, 60, 90, 120]
    )


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("<eSearchResult><ERROR>Invalid query</ERROR></eSearchResult>", "Invalid query"),
        ('{"esearchresult": {"ERROR": "Invalid query"}}', "Invalid query"),
        ((302, "", {"Location": "/elsewhere/esearch.fcgi"}), "HTTP 302"),
        ((429, "", {"Retry-After": 86400}), "HTTP 429"),
    ],
)
def test_a_refusal_is_not_repeated(server, reply, said):
    server.script = [reply]
    with pytest.raises(ServiceError, match=said):
        Service().search("asthma")
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [200, 400, 429, 500])
def test_the_key_is_in_no_error_or_log(server, key, caplog, status):
    caplog.set_level(logging.DEBUG)
    server.script = [(status, f'{{"error":"API key invalid: {key}","api-key":"{key}"}}', {})] * 5
    with pytest.raises(ServiceError, match="API key invalid") as caught:
        Service().search("asthma")
    assert "esearch" in caplog.text
    assert key not in caplog.text + "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "url", ["127.0.0.1", "ftp://127.0.0.1", "http://127.0.0.1:x", "http://pubmed.invalid/"]
)
def test_a_wrong_or_unencrypted_address_is_refused_before_any_request(key, url):
    with pytest.raises(UsageError):
        Service(url)


@pytest.mark.parametrize("seed", range(3))
def test_dates_are_split_until_every_hit_is_listed(server, seed):
    chance = random.Random(seed)

    def day():
        return f"{chance.randint(1950, 2024)}/{chance.randint(1, 12):02}/{chance.randint(1, 28):02}"

    papers = [
        Paper(n, "asthma", published=day(), entered=day() if n > 40 else "2001/01/01") for n in range(1, 151)
    ]
    server.index, server.cap = Index(papers), 25
    assert sorted(map(int, list_ids(Service(), "asthma", 150))) == list(range(1, 151))
    newest = sorted(papers, key=lambda paper: (paper.entered, paper.pmid), reverse=True)[:27]
    assert list_ids(Service(), "asthma", 27) == [str(paper.pmid) for paper in newest]


def test_real_searches_are_read(server, shared):
    folder = shared / "formats" / "eutils"
    server.script = [(folder / f"esearch{kind}.xml").read_bytes() for kind in ("", "-history", "-empty")]
    plain, history, empty = (Service().search("any", 100) for _ in range(3))
    assert (plain.count, plain.ids[0], plain.translation) == (63, "41282813", '"biopython"[All Fields]')
    assert (history.count, len(history.ids)) == (42249, 100)
    assert (empty.count, len(empty.warnings)) == (0, 1) and "abcXYZ" in empty.warnings[0]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("efetch-html-instead-of-xml.html", "web page instead of XML"),
        ("efetch-pmc.xml", "pmc-articleset"),
        ("epost-error.xml", "Empty ID list"),
        ("epost.xml", "ePostResult"),
        ("esummary-error.xml", "Neither query_key nor id"),
        ("esummary.xml", "eSummaryResult"),
    ],
)
def test_real_replies_without_records_are_refused(server, shared, name, said):
    server.script = [(shared / "formats" / "eutils" / name).read_bytes()] * 5
    with pytest.raises(ServiceError, match=said):
        Service().records(["1"])
