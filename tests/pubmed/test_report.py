from tests.drawing.pages import HOSTILE, text_of
from tests.pubmed.eutils import Index, Paper


def test_a_strategy_is_reported_with_the_papers_that_it_misses(kept, cli, server, key, tmp_path):
    server.index = Index((server.index.papers | {5001: Paper(5001, HOSTILE)}).values())
    path = tmp_path / "search.html"
    command = ("pubmed", "strategy", *range(5001, 5039), "--background", 100, "--report", path)
    status, out, err = cli(kept, *command)
    assert status == 0, err
    text = text_of(path.read_text("utf-8"))
    assert out.split("As one search\n")[-1].splitlines()[0] in text
    assert f"Missed papers (1) id paper 5001 {HOSTILE}" in text and key not in text

    server.requests.clear()
    status, out, err = cli(kept, *command)
    assert status == 1 and "--replace" in err and not server.requests
