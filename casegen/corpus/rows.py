"""A part's rows, whatever its format."""

from collections.abc import Iterable, Iterator

from casegen.core.capabilities.records import DOCUMENT, RecordReader
from casegen.core.errors import CasegenError
from casegen.corpus.parts import Part, format_of
from casegen.io import limits
from casegen.io.formats import NOT_TEXT, UNSUPPORTED, RecordFault, Row, delimited, office, parquet, workbooks
from casegen.io.formats.json_text import JsonRows
from casegen.io.formats.tables import TITLE_ROWS, find_header, table_rows, with_noted_units
from casegen.io.formats.web_pages import archived_page, is_archived_page, read_page
from casegen.io.sources import Source
from casegen.io.text import UNREADABLE

_NOTES = ("readme", "license", "licence", "changelog", "dataset_info", "dataset_dict")
UNKNOWN_FORMAT = (
    "casegen does not read this format (an old or locked Office file, PDF, RTF, or an archive but zip and gzip)"
)


def is_note(source: Source, records: RecordReader) -> bool:
    return source.found and source.name.rpartition("/")[2].lower().startswith(_NOTES + records.notes)


def rows_of(part: Part, records: RecordReader) -> Iterable[Row]:
    """Nothing for a file that was only met in a folder or an archive, and is of no kind that holds cases."""
    source, headers = part.source, records.headers
    if is_note(source, records):
        return ()
    form = "json" if part.encoding else format_of(source)
    match office.office_kind(source) if form == "office" else form:
        case "json":
            return _json_rows(part)
        case "parquet":
            return parquet.parquet_rows(source, part.start, part.end, part.records_before, records.wants)
        case "workbook":
            return workbooks.workbook_rows(source, headers)
        case "document":
            return _documents(office.document_text(source, records.list_numeral), records)
        case "html" | "text" if is_archived_page(source.head(2048)):
            return _page_rows(archived_page(source.whole(limits.DOCUMENT_BYTES)), source, records)
        case "html":
            return _page_rows(whole_text(source), source, records)
        case "text":
            return delimited.delimited_rows(source, headers) or _documents(whole_text(source), records)
        case None | "legacy" if source.found:
            return [(1, 0, {UNSUPPORTED: "a file in a format that casegen does not read"})]
        case None:
            cause = "this is an archive inside an archive, or an office file that is not xlsx or docx"
            raise CasegenError(cause, source.at(), "Unpack it, or save it as xlsx or docx.")
        case "legacy":
            raise CasegenError(UNKNOWN_FORMAT, source.at(), "Save it as xlsx, docx or text, or unpack it.")
    return ()


def _json_rows(part: Part) -> Iterator[Row]:
    with part.source.text(part.encoding, part.start, part.end) as stream:
        rows = iter(JsonRows(stream, part.source.file, part.line, part.records_before))
        if first := next(rows, None):
            yield from _unwrapped(first, rows) if not part.start else [first]
            yield from rows


def _unwrapped(first: Row, rest: Iterator[Row]) -> Iterator[Row]:
    """Databases export `{"RECORDS": [...]}`."""
    _, line, fields = first
    lists = () if isinstance(fields, RecordFault) else map(fields.get, ("RECORDS", "data", "records", "cases"))
    records = next((found for found in lists if isinstance(found, list) and found), None)
    if records is None or not all(isinstance(record, dict) for record in records):
        yield first
    elif second := next(rest, None):
        yield from (first, second)
    else:
        yield from ((number, line, record) for number, record in enumerate(records, 1))


def whole_text(source: Source) -> str:
    text = source.whole(limits.DOCUMENT_BYTES).decode(source.encoding(), "casegen")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def _page_rows(markup: str, source: Source, records: RecordReader) -> Iterator[Row]:
    """Many systems' "Excel" export is a page with one table."""
    page, headers = read_page(markup), records.headers
    # Rows may share a line, so the header is found by its place among them.
    placed = list(enumerate(cells for _, cells in page.rows))
    if (header := find_header(placed[:TITLE_ROWS], headers)) and header.columns.known > 2:
        header = with_noted_units(header, placed, headers, [(line, True) for line in page.outside.splitlines()])
        return table_rows(page.rows[header.line + 1 :], header._replace(line=0), headers, source.file)
    return _documents(page.text, records)


def _documents(text: str, records: RecordReader) -> Iterator[Row]:
    starts, line = records.judgment_starts(text), 1
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True), 1):
        one = text[start:end]
        if UNREADABLE in one:
            yield number, line + one.count("\n", 0, one.index(UNREADABLE)), NOT_TEXT
        elif one.strip():
            yield number, line, {DOCUMENT: one}
        line += one.count("\n")
