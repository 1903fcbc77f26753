"""The reference pages name all that there is, and nothing that there is not."""

import re
from importlib import import_module

import click
import pytest
from markdown_it import MarkdownIt
from tests.docs.blocks import PAGES, ROOT

import askback
from askback.cli import app
from askback.problems.pubmed import PubMed

MEGABYTE = 1 << 20
# The start of a row of docs/limits.md, and the constant behind it.
LIMITS = {
    "characters of a query": "askback_grammar.limits.MAX_CHARACTERS",
    "terms of a query": "askback_grammar.limits.MAX_TERMS",
    "operators, brackets": "askback_grammar.limits.MAX_SYMBOLS",
    "levels of brackets": "askback_grammar.limits.MAX_NESTING",
    "proximities within": "askback_grammar.limits.MAX_NEAR_DEPTH",
    "words between": "askback_grammar.limits.MAX_NEAR_DISTANCE",
    "wildcards in": ".problems.resolve.text.MOST_WILDCARDS",
    "words in a phrase": ".problems.resolve.text.LONGEST_PHRASE",
    "lines of a strategy": "askback_grammar.limits.MAX_LINES",
    "characters of a pattern": "askback_grammar.emsee.parser.MAX_CHARACTERS",
    "phrases that a pattern": "askback_grammar.emsee.expansion.MAX_PHRASES",
    "megabytes of one record": ".formats.source.RECORD_LIMIT",
    "times its size": ".formats.unpacking.EXPANSION_LIMIT",
    "archives within": ".formats.unpacking.NESTING_LIMIT",
    "documents in a sheet": ".formats.export.workbook.MOST_ROWS",
    "characters in a cell": ".formats.export.workbook.LONGEST_CELL",
    "characters of its name": ".problems.sets.LONGEST_NAME",
    "terms that can be asked": ".problems.describe.options.MOST_TERMS",
    "values of the field": ".problems.describe.requests.MOST_VALUES",
    "nodes of the graph": ".problems.describe.paper.MOST_NODES",
    "known papers": ".problems.pubmed.strategy.MOST_PAPERS",
    "random records": ".problems.pubmed.strategy.MOST_RANDOM",
    "clusters": ".problems.cluster.clustering.MOST_CLUSTERS",
    "levels of clusters": ".problems.cluster.clustering.MOST_LEVELS",
    "keywords asked": ".problems.keywords.MOST_KEYWORDS",
    "sentences of a summary": ".problems.summarize.MOST_SENTENCES",
    "classes": ".problems.classify.examples.MOST_CLASSES",
    "characters of the text to rank": ".problems.rank.ranker.LONGEST_TEXT",
    "characters of a question": ".problems.answer.asking.LONGEST_QUESTION",
    "characters of the text to resolve": ".problems.ellipses.MAX_TEXT",
    "kinds of entity": ".problems.entities.phases.MOST_KINDS",
    "documents that are not analysed": ".problems.relations.edges.MOST_DOCUMENTS",
    "megabytes of JSON": ".web.limits.LARGEST_JSON",
    "megabytes of an uploaded": ".web.limits.LARGEST_FILE",
    "words held in memory": ".problems.scale.MOST_TOKENS_HELD",
    "documents read for a subset's": ".problems.keywords.SAMPLE",
    "documents read for a summary": ".problems.summarize.SAMPLE",
    "documents all compared": ".problems.similar.pools.MOST_READ",
    "unanalysed documents": ".problems.analyze.in_memory.MOST_DOCUMENTS",
    "characters parsed": ".problems.analyze.passages.LONGEST_PASSAGE",
    "terms whose meanings": ".problems.logic.meanings.MOST_ATOMS_TO_RELATE",
    "spellings of a phrase": "askback_grammar.dialects.export_terms.MAX_SPELLINGS",
    "documents listed for a count": ".problems.answer.mentions.MOST_ITEMS",
    "missed documents": ".problems.describe.dossier.MOST_MISSED",
    "known ids": ".problems.drawing.pages.MOST_IDS",
    "values of `--by`": ".problems.describe.result.MOST_SECTIONS",
    "nodes drawn": ".problems.views.graph.MOST_NODES",
}


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def first_cells(name):
    """The code in the first column of a page's tables."""
    cells = re.findall(r"^\| (.*?) \|", page(name), re.MULTILINE)
    return [code for cell in cells for code in re.findall("`(.+?)`", cell)]


def commands(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name))


def test_every_command_is_listed():
    listed = {re.match("[a-z ]*", code)[0].strip() for code in first_cells("commands.md")} - {""}
    assert listed == set(commands(app.askback))


def test_every_public_name_is_listed():
    def methods(cls):
        return {name for name in dir(cls) if not name.startswith("_")}

    public = {*askback.__all__, *methods(askback.Corpus), *(f"pubmed.{name}" for name in methods(PubMed))}
    listed = {code.partition("(")[0] for code in first_cells("api.md")}
    assert listed | {"pubmed", "views"} == public


def test_the_limits_are_those_of_the_code():
    rows = re.findall(r"\| ([^|]+) \| ([\d,]+) \|$", page("limits.md"), re.MULTILINE)
    assert len(rows) == len(LIMITS)
    for what, figure in rows:
        [constant] = [constant for start, constant in LIMITS.items() if what.startswith(start)]
        module, _, name = constant.rpartition(".")
        unit = MEGABYTE if what.startswith("megabytes") else 1
        assert int(figure.replace(",", "")) * unit == getattr(import_module(module, "askback"), name), what


@pytest.mark.parametrize("source", PAGES, ids=lambda source: source.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(source):
    inline = [
        child
        for token in MarkdownIt("js-default").parse(source.read_text("utf-8"))
        for child in token.children or ()
    ]
    links = [str(link) for token in inline if (link := token.attrs.get("href") or token.attrs.get("src"))]
    assert [link for link in links if "://" not in link and not leads_somewhere(source, link)] == []


def leads_somewhere(source, link):
    file, _, anchor = link.partition("#")
    target = source.parent / file if file else source
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
