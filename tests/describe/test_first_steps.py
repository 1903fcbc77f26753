import json
import subprocess
import sys


def test_the_demo_finds_what_was_picked(corpus, cli):
    status, output, _ = cli(corpus, "demo")
    assert status == 0
    assert "(caffeine OR coffee) AND (sleep OR insomnia) AND NOT mice" in output
    assert json.loads(cli(corpus, "demo", "--json")[1])["f1"] == 1


def test_two_exports_are_described_in_one_step(corpus, cli, tmp_path):
    def export(name, titles):
        (tmp_path / name).write_text(
            "".join(f"TY  - JOUR\nTI  - {title}\nPY  - 2020\nER  - \n\n" for title in titles)
        )
        return tmp_path / name

    wanted = [f"Aspirin in the trial of {place}" for place in ("Oslo", "Lima", "Pune")]
    others = [f"Statins in the trial of {place}" for place in ("Oslo", "Lima", "Pune", "Kiel")]
    found, everything = (
        export("found.ris", [*wanted, "A paper that the search missed"]),
        export("all.ris", wanted + others),
    )
    for _ in range(2):
        status, output, errors = cli(corpus, "describe", found, "--within", everything)
        assert (status, output.splitlines()[0]) == (0, "aspirin")
        assert "A paper that the search missed" in errors
        assert f"precision holds for {everything} only" in errors


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from askback.cli.app import run; run(['--help']); "
        "sys.exit(' '.join({'neo4j', 'numpy', 'spacy', 'numba', 'pandas', 'sympy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "describe" in done.stdout
