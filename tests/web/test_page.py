import re
import webbrowser
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from tests.web.support import MARKUP, PATIENCE, EndlessWork, until

from askback.web.browser import opened

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
CYTOSCAPE = "document.querySelector('.stage-area')._cyreg.cy"


def go(page, view, **parameters):
    page.evaluate("hash => { location.hash = hash }", f"#/{view}?{urlencode(parameters)}")
    expect(page.locator("nav [aria-current=page]")).to_have_text(view.title())


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def shown(page, selector):
    return page.locator(f"{selector}:visible")


def headline(page):
    return shown(page, ".answer .headline")


def term(page, text):
    return page.locator("button.term", has=page.locator(".term-text", has_text=re.compile(f"^{text}")))


def tab_to(page, target):
    element = target.element_handle()
    element.wait_for_element_state("visible")
    for _ in range(80):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {target}")


@pytest.fixture
def without_neural(papers, monkeypatch):
    monkeypatch.setattr(papers, "ask", partial(papers.ask, neural=False))


def test_the_token_is_needed_and_leaves_the_address_bar(visit, served, monkeypatch):
    expect(visit(served, served.url).get_by_text("This page needs its token")).to_be_visible()
    commands = []
    monkeypatch.setattr(webbrowser, "open", commands.append)
    with opened(served.address):
        [file] = until(lambda: commands)
        assert served.token not in file
        assert Path(file.removeprefix("file://")).parent.stat().st_mode & 0o077 == 0
        page = visit(served, file)
    expect(page).to_have_url(f"{served.url}/#/describe")
    page.reload()
    expect(page.locator(".corpus-name")).to_contain_text("63 documents")

    # As after a restart: the token is an old one, until another tab brings the new.
    page.evaluate("localStorage.token = 'old'")
    go(page, "search", query="zebra")
    expect(shown(page, ".failure")).to_contain_text("Each start has a new one")
    page.evaluate("token => { localStorage.token = token }", served.token)
    button(page, "Try again").click()
    expect(shown(page, ".hit")).to_have_count(3)


def test_from_an_empty_database_to_a_query(visit, served_empty):
    page = visit(served_empty)
    rows = [f"{id},{animal} number {id}" for id, animal in enumerate(["otter", "heron", "badger"] * 4)]
    page.evaluate(DROP, ["animals.csv", "\n".join(["id,text", *rows])])
    expect(page.locator(".loads")).to_contain_text("Read 12 records: 12 new.")
    page.locator("input[name=load]").set_input_files(
        {"name": "more 12:30.csv", "mimeType": "text/csv", "buffer": b"id,a,b\n1,7,8\n"}
    )
    failure = shown(page, ".failure")
    expect(failure).to_contain_text("Name the column of texts or of titles")
    failure.get_by_label("Column of texts").fill("b")
    button(failure, "Load").click()
    button(page, re.compile("Keep both")).click()
    expect(page.locator(".corpus-name")).to_contain_text("13 documents")
    go(page, "describe")
    page.get_by_role("radio", name="Ids").check()
    page.get_by_role("textbox", name="Ids").fill("0, 3, 6\n9\n777")
    button(page, "Describe").click()
    expect(headline(page)).to_have_text("otter")
    page.reload()
    expect(headline(page)).to_have_text("otter")
    expect(shown(page, ".notes")).to_contain_text("777")
    page.evaluate(DROP, ["herons.txt", "1\n4\n7\n10\n"])
    expect(headline(page)).to_have_text("heron")
    button(page, "Save the known as set").click()
    page.keyboard.type("herons\n")
    expect(page.locator(".toast")).to_have_text("Saved as @herons")
    go(page, "corpus")
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Delete herons").click()
    expect(page.get_by_role("link", name="herons")).to_have_count(0)


def test_working_on_a_query(page, papers):
    best = papers.describe("@picked")
    page.get_by_role("radio", name="Set").check()
    button(page, "Describe").click()
    expect(headline(page)).to_have_text(str(best.query))
    coffee = papers.views.diagram("coffee", "@picked")
    expect(term(page, "coffee")).to_contain_text(f"{coffee.hits} hits · {coffee.found} known")

    term(page, "coffee").click()
    page.get_by_role("combobox", name="Your own term").fill("tea")
    page.keyboard.press("Enter")
    edited = papers.views.diagram(str(best.query).replace("coffee", "tea"), "@picked")
    expect(headline(page)).to_have_text(str(edited.query))
    expect(page.locator(".figure .value").last).to_have_text(f"{edited.f1:.2f}")
    expect(page.get_by_role("region", name="Missed").locator(".hit")).to_have_count(len(edited.missed))
    with page.expect_download() as download:
        button(page, "Report").click()
    assert "edited by hand" in download.value.path().read_text()
    term(page, "tea").click()
    page.locator(".swaps button").first.click()
    expect(headline(page)).to_have_text(str(best.query))

    term(page, "coffee").click()
    button(page, "Ban").click()
    expect(headline(page)).to_have_text(str(papers.describe("@picked", ban="coffee").query))
    button(page, "Banned: coffee. Undo").click()
    term(page, "coffee").click()
    button(page, "Keep").click()
    expect(term(page, "coffee")).to_contain_text("kept")

    for name, text in [("Copy as PubMed", "[tiab]"), ("Copy as Cypher", "queryNodes"), ("Copy text", " OR ")]:
        button(page, name).click()
        expect(page.locator(".toast")).to_contain_text(name.split()[-1])
        assert text in page.evaluate("navigator.clipboard.readText()")


def test_picking_an_alternative_and_marking_documents(page, papers):
    shortest = papers.describe("@picked").alternatives[0]
    measured = papers.views.diagram(shortest.query, "@picked")
    go(page, "describe", subset="@picked")
    page.locator(".point").first.click()
    expect(headline(page)).to_have_text(str(shortest.query))
    extra, missed = (
        page.get_by_role("region", name=name).locator(".hit").first for name in ("Extra", "Missed")
    )
    expect(extra.locator("mark").first).to_be_visible()
    button(extra, "Relevant").click()
    expect(page.locator(".answer")).to_contain_text(
        f"Finds {measured.found + 1} of the {measured.size + 1} known"
    )
    button(missed, "Not relevant").click()
    expect(page.locator(".answer")).to_contain_text(
        f"Finds {measured.found + 1} of the {measured.size} known"
    )
    button(page, "Describe again with your marks").click()
    judged = papers.views.judged("@picked", measured.extra[:1], measured.missed[:1])
    expect(button(page, "Describe again with your marks")).to_have_count(0)
    expect(headline(page)).to_have_text(again := str(papers.describe(judged).query))
    page.reload()
    expect(button(page, "Marked: 2 documents. Undo")).to_be_visible()
    expect(headline(page)).to_have_text(again)
    page.locator("button.term").first.click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    go(page, "describe", subset="@picked", within="tea AND (milk")
    expect(page.get_by_role("combobox", name="Within")).to_have_attribute("aria-invalid", "true")


def test_search_completes_points_at_errors_and_has_facets(page, papers):
    go(page, "search")
    box = page.get_by_role("combobox", name="Search")
    box.fill("🧪tea OR autor:x")
    box.press("Enter")
    expect(shown(page, ".mirror mark")).to_have_text(re.compile("^autor"))
    expect(shown(page, ".query-box .failure")).to_contain_text("autor")
    box.fill("sleep OR caff")
    page.get_by_role("option", name="caffeine").click()
    expect(box).to_have_value("sleep OR caffeine")
    box.press("Enter")
    count = papers.search("sleep OR caffeine").count
    expect(page.get_by_text(f"{count} documents", exact=True)).to_be_visible()
    button(page, "Show more").click()
    expect(shown(page, ".hit")).to_have_count(count)
    page.locator(".facet a", has_text="Blood").click()
    expect(box).to_have_value("(sleep OR caffeine) AND tag:=Blood")
    expect(shown(page, ".hit mark")).to_have_text(["Caffeine"])
    page.go_back()
    expect(box).to_have_value("sleep OR caffeine")
    go(page, "search", query="zebras[tiab]")
    button(page, "Read it as PubMed").click()
    expect(shown(page, ".hit")).to_have_count(3)
    go(page, "search", query="zebras drinking", mode="words")
    expect(shown(page, ".hit").first).to_contain_text("Zebras and coffee")


def test_a_question_its_evidence_and_the_document(page, without_neural):
    go(page, "ask")
    page.get_by_role("textbox", name="Question").fill("Who bought YouTube?")
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text("Google")
    expect(page.locator(".answer blockquote")).to_contain_text("Google bought YouTube in 2006.")
    go(page, "ask", question="???")
    expect(shown(page, ".failure")).to_be_visible()
    expect(headline(page)).to_have_count(0)
    go(page, "search", query="lymphocytes")
    shown(page, ".hit h3 button").click()
    panel = page.get_by_role("dialog")
    expect(panel.locator("h2 mark")).to_have_text("Lymphocytes")
    expect(panel.locator(".prose .mention")).to_have_text(["Caffeine", "insomnia"])
    expect(panel.locator(".resolved")).to_have_text("B cells · T cells")
    panel.get_by_role("link", name="[cause, insomnia]").hover()
    expect(panel.locator(".lit")).to_have_text(["causes", "insomnia"])
    button(panel, "Similar").click()
    expect(panel.locator(".hit").first).to_contain_text("Zebras and coffee")
    page.go_back()
    expect(panel).to_have_count(0)
    expect(shown(page, ".hit")).to_contain_text("Lymphocytes")


def test_graphs_say_how_much_they_show_and_expand(page):
    go(page, "graph", subset="@picked", words="true", limit=4)
    expect(page.get_by_text(re.compile(r"Showing 4 of \d+ nodes"))).to_be_visible()
    button(page, "Show more").click()
    expect(page.locator(".node-list li")).to_have_count(9)
    assert page.evaluate(f"{CYTOSCAPE}.edges('.tree').length") > 0
    go(page, "graph", kind="document", name="cells:1")
    expect(page.locator(".node-details")).to_contain_text("Lymphocytes")
    page.get_by_text("Cypher", exact=True).click()
    expect(shown(page, ".cypher pre")).to_contain_text("CONTAINS")
    before = page.evaluate(f"{CYTOSCAPE}.nodes().length")
    button(page, "Fit").click()
    page.locator(".stage-area").click(
        position=page.evaluate(f"{CYTOSCAPE}.$id('entity:C1').renderedPosition()")
    )
    expect(page.locator(".node-details")).to_contain_text("Caffeine causes insomnia")
    expect(shown(page, ".cypher pre")).to_contain_text("RELATED")
    assert page.evaluate(f"{CYTOSCAPE}.nodes().length") > before
    page.set_viewport_size({"width": 400, "height": 700})
    chosen = f"{CYTOSCAPE}.$id('entity:C1').renderedBoundingBox()"
    until(lambda: page.evaluate(f"{chosen}.x1 >= 0 && {chosen}.x2 < 400"))


def test_the_map_of_clusters(page, papers):
    clusters = papers.cluster(k=3, save=False).clusters
    go(page, "clusters")
    page.get_by_role("spinbutton", name="Clusters").fill("3")
    button(page, "Cluster").click()
    expect(page.locator(".cluster-list .query")).to_have_text([str(cluster.query) for cluster in clusters])
    page.locator(".map .cluster text").last.click()
    chosen = page.get_by_role("region", name="The chosen cluster")
    expect(chosen).to_contain_text(str(clusters[-1].query))
    button(chosen, "Summarise").click()
    expect(chosen.locator("blockquote")).to_have_count(3)
    chosen.get_by_role("link", name="Describe").click()
    expect(page.locator(".answer")).to_contain_text(f"of the {clusters[-1].size} known")


def test_markup_stays_text_and_no_view_is_wider_than_a_phone(page, papers, without_neural):
    page.set_viewport_size({"width": 360, "height": 700})

    def check(selector):
        expect(shown(page, selector).filter(has_text=MARKUP).first).to_be_visible()
        assert page.evaluate("[window.ran, document.querySelectorAll('main img').length]") == [None, 0]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    go(page, "search", query="zebra")
    check(".hit")
    button(page, "Narrow down").click()
    check(".facet a")
    page.get_by_role("combobox", name="Search").fill('tag:"<')
    check(".completions li")
    page.keyboard.press("Escape")
    button(page, re.compile("Zebras and coffee")).click()
    check(".prose")
    go(page, "describe", subset="coffee AND NOT id:markup", terms=1)
    check(".hit")
    go(page, "ask", question="What do zebras drink?")
    check("blockquote")
    go(page, "clusters", subset="zebra OR tea", k=2)
    clusters = papers.cluster("zebra OR tea", 2, save=False).clusters
    page.locator(".cluster-list button").nth(["markup" in each.ids for each in clusters].index(True)).click()
    check(".hit")
    go(page, "graph", kind="entity", name=MARKUP)
    check(".node-list li")
    assert page.evaluate(f"{CYTOSCAPE}.nodes()[0].data('label')").startswith("<img")
    go(page, "graph", kind="entity", name=MARKUP + "?x")
    check(".failure")
    go(page, "corpus")
    check("td")


def test_long_work_shows_progress_and_can_be_cancelled(page, papers, monkeypatch):
    monkeypatch.setattr(papers, "describe", work := EndlessWork())
    go(page, "describe", subset="@picked")
    expect(page.locator(".progress")).to_contain_text("Counting sheep3 of 10 sheep")
    go(page, "search", query="zebra")
    expect(shown(page, ".hit")).to_have_count(3)
    page.get_by_role("navigation").get_by_role("link", name="Describe").click()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert work.ended.wait(PATIENCE)


def test_the_keyboard_alone_is_enough(page, papers):
    keys = page.keyboard
    keys.press("/")
    keys.type("@pi")
    expect(page.get_by_role("option", name="picked")).to_be_visible()
    for key in ("ArrowDown", "Enter", "Enter"):
        keys.press(key)
    best = papers.describe("@picked")
    tab_to(page, term(page, "coffee"))
    keys.press("Enter")
    tab_to(page, button(page, "Remove"))
    keys.press("Enter")
    expect(headline(page)).not_to_contain_text("coffee")
    expect(page.locator("main :focus")).to_have_count(1)
    tab_to(page, page.locator(".point[tabindex='0']"))
    keys.press("ArrowRight")
    expect(headline(page)).to_have_text(str(best.alternatives[1].query))
    title = shown(page, ".hit h3 button").first
    tab_to(page, title)
    keys.press("Enter")
    tab_to(page, page.locator(".chip.frame").first)
    keys.press("Escape")
    expect(title).to_be_focused()

    keys.press("4")
    tab_to(page, page.get_by_role("radio", name="A subset"))
    keys.press("ArrowRight")
    keys.press("/")
    keys.type("C1\n")
    tab_to(page, page.locator(".node-list button").first)
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(page.locator(".node-details")).to_contain_text("of its")
    expect(page.locator(".node-list button").nth(1)).to_be_focused()
