import { SheafError } from '../../core/errors.js';
import type { Cell, Grid } from '../model.js';

export interface Sheet {
  name: string | null;
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
const LONGEST_CELL = 32_767;
const LONGEST_NAME = 31;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const NOT_IN_XML = /[^\P{Control}\n\t\r]|[\p{Surrogate}\p{Noncharacter_Code_Point}]/gu;
/** A spreadsheet would read `_x0041_` as `A`. */
const START_OF_AN_ESCAPE = /_(?=x[\da-fA-F]{4}_)/g;

/**
 * A workbook of plain sheets, written as its rows arrive. The same rows always give the same bytes. write-excel-file
 * was rejected: it holds every cell in memory, and garbles cells such as "constructor".
 */
export async function* streamWorkbook(sheets: Sheet[]): AsyncIterable<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    packed.push(chunk);
  });
  const open = (name: string) => {
    const part = Object.assign(new ZipDeflate(name), { mtime: new Date(2000, 0, 1) });
    zip.add(part);
    return part;
  };
  for (const [name, xml] of Object.entries(frameOf(sheets)))
    open(name).push(Buffer.from(PROLOGUE + xml), true);

  for (const [index, { batches }] of sheets.entries()) {
    const part = open(`xl/${sheetPath(index)}`);
    part.push(Buffer.from(`${PROLOGUE}<worksheet ${MAIN}><sheetData>`));
    let line = 0;
    for await (const rows of batches) {
      part.push(Buffer.from(rows.map((cells) => rowXml(cells, ++line)).join('')));
      yield* packed.splice(0);
    }
    part.push(Buffer.from('</sheetData></worksheet>'), true);
  }
  zip.end();
  yield* packed;
}

export async function writeXlsx(grids: Grid[]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of streamWorkbook(grids.map(({ name, rows }) => ({ name, batches: [rows] })))) {
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const sheetPath = (index: number) => `worksheets/sheet${index + 1}.xml`;

/** The parts that say where the sheets are. */
function frameOf(sheets: Sheet[]): Record<string, string> {
  const paths = sheets.map((_, index) => sheetPath(index));
  const listed = sheets.map(
    ({ name }, index) =>
      `<sheet name="${sheetName(name, index)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return {
    '[Content_Types].xml': [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>`,
      ...paths.map((path) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.worksheet+xml"/>`),
      '</Types>',
    ].join(''),
    '_rels/.rels': pointingTo('officeDocument', ['xl/workbook.xml']),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': pointingTo('worksheet', paths),
  };
}

function pointingTo(kind: string, targets: string[]): string {
  const links = targets.map(
    (target, index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

function sheetName(wanted: string | null, index: number): string {
  const allowed = (wanted ?? '').replace(/[[\]/\\:*?']/g, ' ').slice(0, LONGEST_NAME);
  return escaped(allowed.trim()) || `Sheet${index + 1}`;
}

function tooLarge(problem: string): SheafError {
  return new SheafError('too_large_for_xlsx', `${problem} Choose another format, such as CSV.`);
}

function rowXml(cells: Cell[], line: number): string {
  if (line > MOST_ROWS) throw tooLarge('A worksheet holds 1,048,576 rows, and there are more.');
  if (cells.length > MOST_COLUMNS)
    throw tooLarge(`A worksheet holds 16,384 columns, and there are ${cells.length}.`);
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
  return `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
}

function escaped(text: string): string {
  return text
    .replace(NOT_IN_XML, ' ')
    .replace(START_OF_AN_ESCAPE, '_x005F_')
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function columnName(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}
