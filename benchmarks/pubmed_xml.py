"""Time askback's PubMed XML reader beside Biopython's Entrez parser, on the same unpacked files.

python benchmarks/pubmed_xml.py [FOLDER] [--rounds N]
"""

import gzip
import io
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from Bio import Entrez
from common import DATA, parser_for

from askback.formats import read_documents
from askback.records import Record

DEFAULT_FOLDER = DATA / "bio/pubmed-alzheimer/efetch"
TARGET = 2.0


def with_askback(path: Path) -> list[str]:
    return [str(item.fields["pmid"]) for item in read_documents(path) if isinstance(item, Record)]


def with_biopython(path: Path) -> list[str]:
    found = Entrez.read(io.BytesIO(path.read_bytes()), validate=False)
    articles = [str(article["MedlineCitation"]["PMID"]) for article in found["PubmedArticle"]]
    return articles + [str(book["BookDocument"]["PMID"]) for book in found["PubmedBookArticle"]]


def unpacked(folder: Path, target: Path) -> list[Path]:
    for file in sorted(folder.glob("*.xml*")):
        data = file.read_bytes()
        (target / file.name.removesuffix(".gz")).write_bytes(
            gzip.decompress(data) if file.suffix == ".gz" else data
        )
    return sorted(target.iterdir())


def timed(read: Callable[[Path], list[str]], files: list[Path]) -> tuple[float, list[str]]:
    start = time.process_time()
    pmids = [pmid for file in files for pmid in read(file)]
    return time.process_time() - start, sorted(pmids)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        files = unpacked(options.folder, Path(scratch))
        if not files:
            parser.error(f"{options.folder} holds no PubMed XML; name a folder of .xml or .xml.gz files")
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        rounds = [(timed(with_askback, files), timed(with_biopython, files)) for _ in range(options.rounds)]
    (ours, our_pmids), (theirs, their_pmids) = (min(times) for times in zip(*rounds, strict=True))
    print(f"{len(our_pmids):,} records in {len(files)} files, {megabytes:.0f} MB; best of {options.rounds}")
    print(f"askback    {ours:6.2f} s of CPU")
    print(f"Biopython  {theirs:6.2f} s of CPU")
    print(f"askback is {theirs / ours:.1f} times as fast (target: {TARGET:.0f})")
    if our_pmids != their_pmids:
        print("the two found different records")
    return int(our_pmids != their_pmids or theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
