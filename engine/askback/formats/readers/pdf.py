"""A PDF file, which is one document."""

import logging
import re
from collections.abc import Iterator

import pypdf

from askback.formats.options import Columns
from askback.formats.source import MEGABYTE, RECORD_LIMIT, Source
from askback.formats.values import one_line
from askback.records import Record, Skipped

# It reports every flaw that it mends.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x00": None})
BROKEN_WORD = re.compile(r"(?<=[a-z]{2})[-\xad]\n(?=[a-z]{2})")
NOT_A_TITLE = re.compile(r"untitled|microsoft word - .*|.*\.(?:pdf|docx?|dvi|tex|indd|qxd)", re.I)


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    pages, size = [], 0
    with source.seekable_file() as file:
        try:
            document = pypdf.PdfReader(file)
            title = one_line(str(getattr(document.metadata, "title", None) or ""))
            for page in document.pages:
                pages.append(page.extract_text().strip())
                if (size := size + len(pages[-1])) > RECORD_LIMIT:
                    break
        except pypdf.errors.FileNotDecryptedError:
            raise source.error("it is protected by a password", "save a copy without the password") from None
        except Exception as error:  # pypdf raises whatever the damage leads it to
            raise source.error(f"the PDF is damaged or cut short ({error})", "get the file again") from None
    if size > RECORD_LIMIT:
        raise source.error(f"its text is larger than {RECORD_LIMIT // MEGABYTE} MB", "split the file")
    text = BROKEN_WORD.sub("", "\n\n".join(filter(None, pages)).translate(LIGATURES))
    if text:
        yield Record(source.id, "" if NOT_A_TITLE.fullmatch(title) else title, text, line=1)
    else:
        yield source.skip(1, "its pages hold no text; if they are scans, run text recognition (OCR) first")
