"""EndNote's tagged export, with lines such as `%T Title`. Its tags are RIS's under other names."""

import re
from collections.abc import Iterator

from askback.formats.options import Columns
from askback.formats.readers.ris import to_record
from askback.formats.source import Source
from askback.formats.tagged import Entry
from askback.records import Record

TAG = re.compile(r"%(\S)(?: |$)")
RIS_TAGS = dict(
    pair.split("=")
    for pair in """0=TY A=AU T=TI X=AB J=JF B=T2 D=PY 8=DA V=VL N=IS P=SP @=SN R=DO U=UR K=KW G=LA I=PB M=AN +=AD Z=N1
    <=RN ~=DB W=DP 9=M3 2=C2 3=C3 F=LB O=J2 !=ST""".split()
)


def read(source: Source, columns: Columns) -> Iterator[Record]:
    entry = Entry(0)
    for number, line in source.lines():
        if tag := TAG.match(line):
            if tag[1] == "0":
                if entry.line:
                    yield to_record(entry)
                entry = Entry(number)
            entry.add(RIS_TAGS.get(tag[1], ""), line[tag.end() :])
        else:
            entry.continue_last(line)
    yield to_record(entry)
