import { SheafError } from '../../core/errors.js';
import type { Cell } from '../../documents/model.js';

const MOST_ROWS = 1_048_576;
const LONGEST_CELL = 32_767;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SHEET = 'xl/worksheets/sheet1.xml';

const pointingTo = (kind: string, target: string) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/${kind}" Target="${target}"/></Relationships>`;

const FIXED_PARTS = {
  '[Content_Types].xml': [
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>`,
    `<Override PartName="/${SHEET}" ContentType="${TYPE}.worksheet+xml"/>`,
    '</Types>',
  ].join(''),
  '_rels/.rels': pointingTo('officeDocument', 'xl/workbook.xml'),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="Entries" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': pointingTo('worksheet', 'worksheets/sheet1.xml'),
};

/**
 * A workbook of one plain sheet, written as its rows arrive. `writeXlsx` holds every cell in memory first, which
 * suits a step's payload but not a store. Text must have been through `writeCell`.
 */
export async function* streamWorkbook(batches: AsyncIterable<Cell[][]>): AsyncIterable<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    packed.push(chunk);
  });
  const open = (name: string) => {
    // A fixed time, so that the same entries give the same bytes.
    const part = Object.assign(new ZipDeflate(name), { mtime: new Date(2000, 0, 1) });
    zip.add(part);
    return part;
  };
  for (const [name, xml] of Object.entries(FIXED_PARTS)) open(name).push(Buffer.from(PROLOGUE + xml), true);

  const sheet = open(SHEET);
  sheet.push(Buffer.from(`${PROLOGUE}<worksheet ${MAIN}><sheetData>`));
  let line = 0;
  for await (const rows of batches) {
    sheet.push(Buffer.from(rows.map((cells) => rowXml(cells, ++line)).join('')));
    yield* packed.splice(0);
  }
  sheet.push(Buffer.from('</sheetData></worksheet>'), true);
  zip.end();
  yield* packed;
}

function tooLarge(problem: string): SheafError {
  return new SheafError('too_large_for_xlsx', `${problem} Export as CSV or JSON Lines.`);
}

function rowXml(cells: Cell[], line: number): string {
  if (line > MOST_ROWS) throw tooLarge('A worksheet holds 1,048,576 rows, and the store has more entries.');
  const xml = cells.map((cell, at) => cellXml(cell, columnName(at) + line));
  return `<row r="${line}">${xml.join('')}</row>`;
}

/** Text is marked as text, so a spreadsheet never takes it for a formula. */
function cellXml(cell: Cell, address: string): string {
  if (cell === null || cell === '') return '';
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  if (cell.length > LONGEST_CELL)
    throw tooLarge(`A cell holds 32,767 characters, and ${address} would have more.`);
  const text = cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

function columnName(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}
