"""Writes tests/data/tables with other programs' writers. Needs pyarrow, openpyxl, xlwt, odfpy."""

import datetime
import decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt
from odf import opendocument, table, text

FOLDER = Path(__file__).parent.parent / "data" / "tables"
POSTS = ["तुम बहुत प्यारी हो", 'badi "ghatiya",\nnikli', None, "phir milenge"]
LABELS = [0.0, 1.0, 0.0, 0.0]
# A title, a blank row and a blank column come before the table.
SHEET = [["Posts of March"], [], [None, " Text ", "LABEL"]]
SHEET += [[None, post, label] for post, label in zip(POSTS, LABELS, strict=True)]
OVER_A_ROW = "a" * ((32 << 20) + 1)


def parquet(name: str, columns: dict, **options: object) -> None:
    pq.write_table(pa.table(columns), FOLDER / name, store_schema=False, **options)


def parquet_files() -> None:
    for codec in ["snappy", "gzip", "zstd", "lz4"]:
        columns = {" Text ": POSTS, "LABEL": LABELS}
        parquet(f"{codec}.parquet", columns, compression=codec, row_group_size=3)
    kinds = {
        "text": ["नमस्ते".encode(), None, b"caf\xe9"],
        "id": [1234567890123456789, None, 3],
        "share": [-0.25, None, 0.0],
        "seen": [True, None, False],
        "price": [decimal.Decimal("1.50"), None, None],
        "at": pa.array([datetime.datetime(2024, 3, 8, 9, 30), None, None], pa.timestamp("ns")),
        "digest": [b"\x00\xff", None, None],
        "tags": [['a "b"', None, "7"], None, []],
        "user": [{"age": 30, "since": datetime.date(2020, 1, 2)}, None, None],
        "votes": pa.array([[("up", 2)], None, None], pa.map_(pa.string(), pa.int8())),
    }
    parquet("kinds.parquet", kinds)
    columns = {"text": ["a", "b"], "page": ["", OVER_A_ROW]}
    parquet("long-row.parquet", columns, compression="zstd", write_statistics=False)


def xlsx(name: str, far_cell: str | None = None) -> None:
    book = openpyxl.Workbook()
    book.active.append(["Notes", "on the next sheet"])
    sheet = book.create_sheet()
    for row in SHEET:
        sheet.append(row)
    if far_cell:
        sheet[far_cell] = "stray"
    book.save(FOLDER / name)


def dates(name: str) -> None:
    book = openpyxl.Workbook()
    book.active.append(["text", "day", "sent", "exact", "clock", "waited"])
    day = datetime.datetime(2024, 3, 8)
    sent = day.replace(hour=9, minute=30)
    exact = sent.replace(microsecond=250_000)
    book.active.append(["namaste", day, sent, exact, sent.time(), datetime.timedelta(hours=47.5)])
    book.save(FOLDER / name)


def xls(name: str, far_cell: tuple[int, int] | None = None) -> None:
    book = xlwt.Workbook()
    sheet = book.add_sheet("posts")
    for row, cells in enumerate(SHEET):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    if far_cell:
        sheet.write(*far_cell, "stray")
    book.save(FOLDER / name)


def ods(name: str) -> None:
    book = opendocument.OpenDocumentSpreadsheet()
    sheet = table.Table(name="posts", parent=book.spreadsheet)
    for cells in SHEET:
        row = table.TableRow(parent=sheet)
        for cell in cells or [None]:
            if isinstance(cell, str):
                parent = table.TableCell(valuetype="string", parent=row)
                for line in cell.split("\n"):
                    text.P(text=line, parent=parent)
            elif cell is None:
                table.TableCell(parent=row)
            else:
                table.TableCell(valuetype="float", value=cell, parent=row)
    book.save(FOLDER / name)


if __name__ == "__main__":
    parquet_files()
    xlsx("posts.xlsx")
    # 99 million cells as a rectangle, which is just under what calamine itself refuses.
    xlsx("far-cell.xlsx", "CU1000000")
    dates("dates.xlsx")
    xls("posts.xls")
    xls("far-cell.xls", (65535, 255))
    ods("posts.ods")
