"""The sheets of a workbook, with each cell as the text that a CSV file would hold."""

import io
import zipfile
from collections.abc import Iterator
from datetime import date, timedelta

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line
from rolecall.intake.streams import Stream


def read_sheets(stream: Stream) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and rows of each sheet that is not hidden. Formulas give their saved values."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO(b"".join(stream.chunks()))
    try:
        if zipfile.is_zipfile(content):
            size = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
            stream.check_inflation(size, "save it as CSV if you trust it")
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield sheet.name, [list(map(_cell_text, row)) for row in rows]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise RolecallError(
            f"{stream.source.name} is truncated, locked or not a workbook ({first_line(error)})."
        ) from error


def _cell_text(cell: object) -> str:
    """As a CSV file would hold it."""
    match cell:
        case bool():
            return str(cell).lower()
        case float() if cell.is_integer():  # A workbook has no integers.
            return str(int(cell))
        case date():
            return cell.isoformat()
        case timedelta():
            return _cell_text(cell.total_seconds())
        case _:
            return str(cell)
