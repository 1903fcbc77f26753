"""A stand-in for the E-utilities, on loopback. It reads queries by PubMed's rules, with none of askback's code."""

import re
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import log
from urllib.parse import parse_qs
from xml.sax.saxutils import escape

TOKEN = re.compile(
    r'\s*(?:(?P<sign>[()]|(?:AND|OR|NOT)\b)|(?P<text>"[^"]*"|[^\s()\[]+)(?:\[(?P<tag>[^]]+)])?)'
)


def words(text):
    return re.findall(r"[^\W_]+\*?", text.lower())


@dataclass
class Paper:
    pmid: int
    title: str
    abstract: str = ""
    mesh: list = field(default_factory=list)
    keywords: list = field(default_factory=list)
    doi: str = ""
    published: str = "2020/01/01"
    entered: str = "2020/01/01"
    native: str = ""

    def xml(self):
        def date(day):
            return "<Year>{}</Year><Month>{}</Month><Day>{}</Day>".format(*day.split("/"))

        headings = "".join(
            f"<MeshHeading><DescriptorName>{escape(name)}</DescriptorName></MeshHeading>"
            for name in self.mesh
        )
        keywords = "".join(f"<Keyword>{escape(word)}</Keyword>" for word in self.keywords)
        return self.native or (
            f"<PubmedArticle><MedlineCitation><PMID>{self.pmid}</PMID><Article><Journal><JournalIssue>"
            f"<PubDate>{date(self.published)}</PubDate></JournalIssue></Journal>"
            f"<ArticleTitle>{escape(self.title)}</ArticleTitle>"
            f"<Abstract><AbstractText>{escape(self.abstract)}</AbstractText></Abstract></Article>"
            f"<MeshHeadingList>{headings}</MeshHeadingList><KeywordList>{keywords}</KeywordList>"
            f'</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">{escape(self.doi)}</ArticleId>'
            "</ArticleIdList></PubmedData></PubmedArticle>"
        )

    @cached_property
    def zones(self):
        parts = [f" {' '.join(words(text))} " for text in (self.title, self.abstract, *self.keywords)]
        return {"ti": parts[0], "tiab": "|".join(parts)}


class Index:
    def __init__(self, papers):
        self.papers = {paper.pmid: paper for paper in papers}
        self.postings = defaultdict(set)
        self._phrase = cache(self._phrase)
        for paper in papers:
            for word in words(paper.zones["tiab"]):
                self.postings[word].add(paper.pmid)

    def search(self, query):
        """The hits, and the warnings as XML."""
        warnings = []
        return self._run(TOKEN.finditer(query), warnings), "".join(warnings)

    def _run(self, tokens, warnings):
        hits, operator = None, "AND"
        for token in tokens:
            if token["sign"] == ")":
                break
            if token["sign"] in ("AND", "OR", "NOT"):
                operator = token["sign"]
                continue
            if token["sign"]:
                found = self._run(tokens, warnings)
            else:
                found = self._term(token["text"].strip('"'), token["tag"] or "tiab", warnings)
            join = {"AND": set.intersection, "OR": set.union, "NOT": set.difference}[operator]
            hits, operator = found if hits is None else join(hits, found), "AND"
        return hits or set()

    def _term(self, text, tag, warnings):
        if tag == "pmid":
            return {int(text)} & self.papers.keys()
        tests = {
            "sb": lambda paper: True,
            "doi": lambda paper: paper.doi.lower().startswith(text),  # loosely, as PubMed does
            "dp": lambda paper: text[:10] <= paper.published <= text[11:],
            "mh": lambda paper: text in paper.mesh,
        }
        if tag in tests:
            found = {pmid for pmid, paper in self.papers.items() if tests[tag](paper)}
        else:
            if tag not in ("ti", "tiab", "ti:~0"):
                warnings.append(f"<FieldNotFound>{escape(tag)}</FieldNotFound>")
            found = self._phrase(tuple(words(text)), "ti" if tag in ("ti", "ti:~0") else "tiab")
        if not found and tag != "dp":
            warnings.append(f"<PhraseNotFound>{escape(text)}</PhraseNotFound>")
        return found

    def _phrase(self, parts, zone):
        pattern = re.compile(" " + " ".join(parts).replace("*", r"\w*") + " ")
        whole = [self.postings.get(part, set()) for part in parts if "*" not in part]
        candidates = min(whole, key=len, default=self.papers)
        return {pmid for pmid in candidates if pattern.search(self.papers[pmid].zones[zone])}

    def similar(self, pmid):
        scores = Counter()
        for word in sorted(set(words(self.papers[pmid].zones["tiab"]))):
            if len(having := self.postings[word]) < len(self.papers) / 10:
                scores.update(dict.fromkeys(having, round(log(len(self.papers) / len(having)) ** 2)))
        return sorted(scores.items(), key=lambda pair: (-pair[1], pair[0]))[:100]


@dataclass
class Request:
    utility: str
    path: str
    parameters: dict
    time: float

    def __getitem__(self, name):
        return self.parameters[name][0]


class Eutils(ThreadingHTTPServer):
    """`script` has replies to give first: a body, (status, body, headers), or None for the true answer."""

    def __init__(self, index, clock=time.monotonic):
        super().__init__(("127.0.0.1", 0), Handler)
        self.index, self.clock = index, clock
        self.url = f"http://127.0.0.1:{self.server_port}/eutils/"
        self.requests, self.script, self.cap, self.total = [], [], 9999, None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def asked(self, utility):
        return [request for request in self.requests if request.utility == utility]

    def fetched(self):
        return [id for request in self.asked("efetch") for id in request["id"].split(",")]

    def esearch(self, request):
        hits, warnings = self.index.search(request["term"])
        papers = [self.index.papers[pmid] for pmid in hits]
        if "datetype" in request.parameters:
            papers = [paper for paper in papers if request["mindate"] <= paper.entered <= request["maxdate"]]
        papers.sort(key=lambda paper: (paper.entered, paper.pmid), reverse=True)
        ids = "".join(f"<Id>{paper.pmid}</Id>" for paper in papers[: min(self.cap, int(request["retmax"]))])
        return (
            f"<eSearchResult><Count>{self.total or len(papers)}</Count><IdList>{ids}</IdList>"
            f"<QueryTranslation>({escape(request['term'])})</QueryTranslation>"
            f"<ErrorList>{warnings}</ErrorList></eSearchResult>"
        )

    def efetch(self, request):
        papers = filter(None, (self.index.papers.get(int(id)) for id in request["id"].split(",")))
        return f"<PubmedArticleSet>{''.join(paper.xml() for paper in papers)}</PubmedArticleSet>"

    def elink(self, request):
        sets = (
            f"<LinkSet><IdList><Id>{id}</Id></IdList><LinkSetDb><LinkName>pubmed_pubmed</LinkName>"
            + "".join(
                f"<Link><Id>{other}</Id><Score>{score}</Score></Link>"
                for other, score in self.index.similar(int(id))
            )
            + "</LinkSetDb></LinkSet>"
            for id in request.parameters["id"]
        )
        return f"<eLinkResult>{''.join(sets)}</eLinkResult>"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        request = Request(re.search(r"(\w+)\.fcgi", self.path)[1], self.path, form, server.clock())
        server.requests.append(request)
        reply = server.script.pop(0) if server.script else None
        if reply is None:
            reply = '<?xml version="1.0" ?>\n' + getattr(server, request.utility)(request)
        status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        if status is None:  # the line drops
            return
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
