import re

import pytest
from tests.docs import not_run
from tests.docs.blocks import PAGES, ROOT, blocks_of
from tests.docs.reader import Mismatch


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_run_and_print_what_the_page_shows(page, reader):
    try:
        reader.read(page.read_text("utf-8"), page.relative_to(ROOT))
    except Mismatch as mismatch:
        raise pytest.fail.Exception(str(mismatch), pytrace=False) from None


def test_every_recipe_shows_its_rows():
    blocks = list(blocks_of((ROOT / "docs" / "recipes.md").read_text("utf-8")))
    shown = [
        after for block, after in zip(blocks, [*blocks[1:], None], strict=True) if block.language == "cypher"
    ]
    assert len(shown) >= 15 and all(
        block and (block.language, block.marks) == ("text", set()) for block in shown
    )


def test_nothing_is_excused_that_the_manual_lacks():
    code = "".join(block.text for page in PAGES for block in blocks_of(page.read_text("utf-8")))
    assert [pattern for pattern in not_run.COMMANDS if not re.search(pattern, code)] == []
    assert [text for text in [*not_run.PROGRAMS, *not_run.BLOCKS] if text not in code] == []


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("```\naskback info\n```", "no way to run"),
        ("    askback info", "no way to run"),
        ("```ruby\nputs 1\n```", "no way to run"),
        ("```sh\nfrobnicate\n```", "not found"),
        ("```sh\naskback search 'a AND' | cat\necho on\n```", "it failed"),
        ("```sh\naskback db stop --frobnicate\n```", "No such option"),
        ("```sh fails\naskback simplify a\n```", "should have failed"),
        ("```sh\naskback simplify 'a OR a'\n```\n```text\na OR a\n```", "the output was"),
        ("```python\nprint(11)\n```\n```text\n1\n```", "the output was"),
        ("```python\n1 / 0\n```", "ZeroDivisionError"),
        ("```cypher\nMATCH (d:Document) RETURN d\n```", "no rows"),
        ("```cypher\nUNWIND [1, 2] AS n RETURN n\n```\n```text\nn\n1\n```", "the output was"),
        ("```text\naskback info\n```", "output of nothing"),
        ("```text sketch\naskback info\n```", "no sketch"),
        ("```python not-run\nanything\n```", "no reason"),
    ],
)
def test_a_wrong_example_fails(reader, markdown, complaint):
    with pytest.raises(Mismatch, match=complaint):
        reader.read(markdown, "page")
