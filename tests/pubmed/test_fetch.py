import json

import pytest

from askback.formats.pubmed_service import Service, ServiceError


def test_by_ids_with_the_unresolved_listed(kept, cli, key):
    status, out, err = cli(kept, "pubmed", "fetch", "5002", "10.1000/p(2)", "99", "--set", "two", "--json")
    result = json.loads(out)
    assert (status, result["ids"]) == (0, ["5002", "5003"])
    assert result["unresolved"] == [{"given": "99", "reason": "PubMed has no such record"}]
    assert kept.search("@two AND tag:Asthma").ids == ["5002", "5003"]
    assert key not in out + err


def test_by_query_with_pubmeds_reading_and_warnings(kept, cli, server, monkeypatch):
    monkeypatch.setenv("ASKBACK_EUTILS_URL", server.url + "overruled/")
    query = "budesonide[nosuch] OR zzz"
    status, out, err = cli(kept, "pubmed", "fetch", query, "--limit", 5, "--url", server.url)
    assert status == 0 and f"PubMed read the query as: ({query})" in out
    assert "no field nosuch" in err and "did not find zzz" in err and "older hits" in err
    assert len(server.fetched()) == 5
    assert not any("overruled" in request.path for request in server.requests)


def test_a_very_large_fetch_needs_consent(kept, cli, server):
    server.total = 2_000_000
    status, _, err = cli(kept, "pubmed", "fetch", "--query", "5100[pmid]")
    assert status == 1 and "2,000,000" in err and "--limit" in err and not server.fetched()
    status, _, err = cli(kept, "pubmed", "fetch", "--query", "5100[pmid]", "--yes")
    assert status == 0 and server.fetched() == ["5100"] and "listed only 1 of" in err


def test_a_failed_fetch_goes_on_where_it_stopped(kept, server):
    pmids = list(range(5500, 5950))
    server.script = [None, *[(503, "", {})] * 5]
    with pytest.raises(ServiceError, match="goes on after the 200 records"):
        kept.pubmed.fetch(pmids)
    server.requests.clear()
    result = kept.pubmed.fetch(pmids)
    assert (result.fetched, result.present, len(kept.documents(pmids))) == (250, 200, 450)
    assert server.fetched() == [str(pmid) for pmid in pmids[200:]]
    assert kept.pubmed.fetch(pmids[:3], refresh=True).fetched == 3


def test_ctrl_c_keeps_what_has_come(kept, monkeypatch):
    records = Service.records

    def interrupted(service, pmids):
        if pmids[0] != "6000":
            raise KeyboardInterrupt
        return records(service, pmids)

    monkeypatch.setattr(Service, "records", interrupted)
    with pytest.raises(KeyboardInterrupt):
        kept.pubmed.fetch(range(6000, 6300))
    assert len(kept.documents(range(6000, 6200))) == 200


def test_the_users_documents_stay_and_thin_copies_are_filled(kept, server, tmp_path):
    kept.load([{"id": "6350", "text": "a ticket"}])
    title = server.index.papers[6351].title
    (tmp_path / "thin.nbib").write_text(f"PMID- 6351\nTI  - {title}\n")
    kept.load(tmp_path / "thin.nbib")
    assert not server.requests
    assert kept.pubmed.fetch([6350, 6351]).ids == ["pubmed-6350", "6351"]
    assert [paper.text for paper in kept.documents([6350, 6351])] == [
        "a ticket",
        server.index.papers[6351].abstract,
    ]
    assert kept.pubmed.fetch([6350, 6351]).present == 2
