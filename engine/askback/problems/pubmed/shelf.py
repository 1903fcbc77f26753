"""PubMed's records in the corpus. What is there is not fetched again, so all work resumes by itself."""

from collections.abc import Iterable, Sequence
from functools import partial

from askback.formats import Columns
from askback.formats.pubmed_service import RECORDS_A_REQUEST, Service, ServiceError
from askback.problems.batches import batched
from askback.problems.documents import named_entries
from askback.problems.load.documents import load
from askback.problems.load.feeds import Feed
from askback.problems.load.identity import is_no_paper
from askback.problems.wording import counted, listed
from askback.progress import progress
from askback.records import Record
from askback.store import Store

SOURCE = "<PubMed>"
APART = "pubmed-"  # the prefix of a paper whose PMID is the id of one of the user's own documents
_RECORDS_A_LOAD = 2_000


class Shelf:
    def __init__(self, store: Store, service: Service) -> None:
        self.store, self.service = store, service
        self.fetched = 0
        self._taken: set[str] = set()
        self._apart: list[str] = []
        self._skipped: list[str] = []

    @property
    def notes(self) -> list[str]:
        apart = f"other documents have the ids {listed(self._apart)}, so those papers got the prefix {APART}"
        return [apart] * bool(self._apart) + self._skipped

    def get(self, pmids: Sequence[str], task: str = "Fetching", refresh: bool = False) -> dict[str, str]:
        """The document id of each PMID that PubMed knows, in the order given."""
        held = self._held(pmids)
        wanted = [pmid for pmid in pmids if refresh or pmid not in held]
        try:
            self._fetch(wanted, task)
        except ServiceError as error:
            if self.fetched or held:
                error.fix += (
                    f"; the same command goes on after the {counted(self.fetched, 'record')} just loaded"
                )
            raise
        held |= self._held(wanted)
        return {pmid: held[pmid] for pmid in pmids if pmid in held}

    def _fetch(self, pmids: Sequence[str], task: str) -> None:
        with progress(task, len(pmids), "records") as advance:
            for portion in batched(pmids, _RECORDS_A_LOAD):
                records: list[Record] = []
                try:
                    for batch in batched(portion, RECORDS_A_REQUEST):
                        records += self.service.records(batch)
                        advance(len(batch))
                finally:  # also after an error or Ctrl-C
                    self._load(records)

    def _load(self, records: list[Record]) -> None:
        apart = [record for record in records if record.fields["pmid"] in self._taken]
        usual = [record for record in records if record.fields["pmid"] not in self._taken]
        for prefix, own in (("", usual), (APART, apart)):
            if own:
                feed = Feed(SOURCE, "PubMed", Columns(), partial(iter, own))
                result = load(self.store, [feed], set_name=None, prefix=prefix, replace=False)
                self.fetched += result.read - len(result.skipped)
                self._skipped += [f"a record was skipped: {item.reason}" for item in result.skipped]
        self._apart += [str(record.fields["pmid"]) for record in apart]

    def _held(self, pmids: Iterable[str]) -> dict[str, str]:
        """A paper from a file does not count: its copy may lack the abstract or the headings."""
        held = {}
        for batch in batched(pmids, 512) if self.store.exists() else ():
            for entry in named_entries(self.store, [*batch, *(APART + pmid for pmid in batch)]):
                if SOURCE in entry.sources:
                    held[str(entry.fields["pmid"])] = entry.id
                elif is_no_paper(entry):
                    self._taken.add(entry.id)
        return held
