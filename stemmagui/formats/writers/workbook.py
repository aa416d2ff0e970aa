"""An Excel workbook whose every cell is text, so that no reading can become a formula or a date.

The parts are written out here because a library's object for each cell is many times slower.
"""

import io
import re
import zipfile

import numpy as np

from stemmagui.formats.markup import escaped
from stemmagui.formats.tables.grid import column_letters
from stemmagui.formats.writers.tables import tabulate
from stemmagui.model.collation import Collation
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job

_MOST_ROWS = 1 << 20
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_HELD = {
    "worksheet": "worksheets/sheet1.xml",
    "sharedStrings": "sharedStrings.xml",
    "styles": "styles.xml",
}


def write_xlsx(collation: Collation, job: Job) -> bytes:
    if collation.places >= _MOST_ROWS:
        raise StemmaError(f"A sheet holds {_MOST_ROWS:,} rows, too few. Write a .tsv file instead.")
    texts, table = tabulate(collation)
    columns = [f'<c r="{column_letters(number + 1)}' for number in range(table.shape[1])]
    values = np.array([f'" t="s"><v>{index}</v></c>' for index in range(len(texts))], object)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in _parts(texts).items():
            with archive.open(name, "w") as part:
                part.write(content.encode())
        with archive.open(f"xl/{_HELD['worksheet']}", "w") as sheet:
            sheet.write(_sheet_head(*table.shape).encode())
            for number, row in enumerate(table, 1):
                job.check()
                cells = zip(columns, values[row].tolist(), row.tolist(), strict=True)
                filled = "".join([f"{start}{number}{end}" for start, end, text in cells if text])
                sheet.write(f'<row r="{number}">{filled}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
    return stream.getvalue()


def _sheet_head(rows: int, columns: int) -> str:
    return (
        f'<worksheet {_MAIN}><dimension ref="A1:{column_letters(columns)}{rows}"/>'
        '<sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        '</sheetView></sheetViews><sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/>'
        "<sheetData>"
    )


def _parts(texts: list[str]) -> dict[str, str]:
    # Excel reads _x0041_ as a character's code, unless its underscore is written so too.
    literal = (re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", escaped(text)) for text in texts)
    strings = "".join(f"<si><t>{text}</t></si>" for text in literal)
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, path in {"sheet.main": "workbook.xml", **_HELD}.items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _links({"officeDocument": "xl/workbook.xml"}),
        "xl/_rels/workbook.xml.rels": _links(_HELD),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}">'
        "<bookViews><workbookView/></bookViews>"
        '<sheets><sheet name="Collation" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{strings}</sst>",
        # Number format 49 is Text, which keeps a cell text when it is edited.
        "xl/styles.xml": f"<styleSheet {_MAIN}>"
        '<fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>'
        '<fills><fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders>'
        "<cellStyleXfs><xf/></cellStyleXfs>"
        '<cellXfs><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs>'
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    }


def _links(targets: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
