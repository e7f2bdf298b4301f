import { XMLParser } from 'fast-xml-parser';
import { damaged } from '../errors.js';
import type { Grid } from '../model.js';
import { decodeXml } from '../text.js';
import { markListItems } from './docx-lists.js';
import { allOf, childrenOf, propertyOf, UNSEEN, type XmlNode } from './docx-xml.js';
import { htmlToText } from './html.js';
import { unpack } from './office.js';

// Converters such as mammoth leave out headers and footers, which is where a letterhead has the supplier's name,
// tax number and bank account.

const PARTS = /^word\/(document|header|footer|numbering)\d*\.xml$/;
const PART_ORDER = ['header', 'document', 'footer'];
const AS_HTML: Record<string, string> = { p: 'div', tbl: 'table' };
const MOST_COLUMNS = 64;
/** Word allows 63. Every row is filled up to the widest, so one row of long spans would multiply the whole table. */
const WIDEST_ROW = 256;
const MOST_HEADING_ROWS = 3;
/** No-break spaces, since HTML would fold plain ones. */
const TAB = '\u00a0'.repeat(4);

const parser = new XMLParser({
  preserveOrder: true,
  removeNSPrefix: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  // The text goes on as HTML, whose entities are the same.
  processEntities: false,
});

/** How many columns a property of a cell or a row names. */
function columnsIn(properties: XmlNode[], tag: string): number {
  return Math.min(Math.max(Math.trunc(Number(propertyOf(properties, tag))) || 0, 0), MOST_COLUMNS);
}

const columnSpan = (cell: XmlNode[]) => columnsIn(childrenOf(cell, 'tcPr'), 'gridSpan') || 1;
const columnsSkipped = (row: XmlNode[]) => columnsIn(childrenOf(row, 'trPr'), 'gridBefore');

function nodeToHtml(node: XmlNode): string {
  const tag = Object.keys(node).find((key) => key !== ':@') ?? '';
  const children = node[tag];
  if (UNSEEN.has(tag) || !Array.isArray(children)) return '';
  if (tag === 't') return children.map((child: XmlNode) => child['#text'] ?? '').join('');
  if (tag === 'tab' || tag === 'ptab') return TAB;
  if (tag === 'br' || tag === 'cr') return '<br>';
  if (tag === 'noBreakHyphen') return '-';
  const inner = children.map(nodeToHtml).join('');
  if (tag === 'tc') return `<td colspan="${columnSpan(children)}">${inner}</td>`;
  if (tag === 'tr') return rowToHtml(children, inner);
  if (tag === 'p' && inner === '') return '<br>';
  return Object.hasOwn(AS_HTML, tag) ? `<${AS_HTML[tag]}>${inner}</${AS_HTML[tag]}>` : inner;
}

function rowToHtml(row: XmlNode[], cells: string): string {
  const width = allOf(row, 'tc').reduce((sum, cell) => sum + columnSpan(cell), 0);
  if (width > WIDEST_ROW) throw new Error(`A table has a row of ${width} columns.`);
  return `<tr>${'<td></td>'.repeat(columnsSkipped(row))}${cells}</tr>`;
}

function isMergedUpwards(cell: XmlNode[]): boolean {
  const properties = childrenOf(cell, 'tcPr');
  return properties.some((node) => 'vMerge' in node) && propertyOf(properties, 'vMerge') !== 'restart';
}

/** A cell that spans rows is in each of them, and one that spans columns is in the first. */
function gridOf(table: XmlNode[]): Grid {
  const rows: string[][] = [];
  for (const row of allOf(table, 'tr')) {
    const texts = Array<string>(columnsSkipped(row)).fill('');
    for (const cell of allOf(row, 'tc')) {
      const text = htmlToText(cell.map(nodeToHtml).join('')).replace(/\s+/g, ' ').trim();
      const above = isMergedUpwards(cell) ? rows.at(-1)?.[texts.length] : undefined;
      texts.push(text || (above ?? ''), ...Array<string>(columnSpan(cell) - 1).fill(''));
    }
    rows.push(texts);
  }
  const depth = headingDepth(table);
  const headings = depth > 1 ? [stackedHeadings(allOf(table, 'tr').slice(0, depth), rows)] : rows.slice(0, 1);
  return { name: null, rows: [...headings, ...rows.slice(depth)] };
}

/** Rows of headings are held together by a cell that spans them, beside one that spans columns. */
function headingDepth(table: XmlNode[]): number {
  const rows = allOf(table, 'tr').map((row) => allOf(row, 'tc'));
  const depth = rows.findIndex((cells, at) => at > 0 && !cells.some(isMergedUpwards));
  return depth > 1 && depth <= MOST_HEADING_ROWS && rows[0]?.some((cell) => columnSpan(cell) > 1) ? depth : 1;
}

/** Each column's heading, after those that span it. */
function stackedHeadings(heading: XmlNode[][], rows: string[][]): string[] {
  const stacks: Set<string>[] = [];
  for (const [at, row] of heading.entries()) {
    let column = columnsSkipped(row);
    for (const cell of allOf(row, 'tc')) {
      const text = rows[at]?.[column] ?? '';
      for (const end = column + columnSpan(cell); column < end; column++)
        stacks[column] = (stacks[column] ?? new Set<string>()).add(text);
    }
  }
  return Array.from(stacks, (stack) => [...(stack ?? [])].filter(Boolean).join(' '));
}

/** A table as the file states it, and as it stands in the text. */
export interface DocxTable {
  grid: Grid;
  text: string;
}

export function readDocx(bytes: Uint8Array): { text: string; tables: DocxTable[] } {
  const parts = Object.entries(unpack(bytes, 'DOCX file', PARTS));
  if (!parts.some(([name]) => name.includes('document'))) throw damaged('DOCX file');
  const treesOf = (kind: string): XmlNode[][] =>
    parts.filter(([name]) => name.includes(kind)).map(([, part]) => parser.parse(decodeXml(part), true));
  try {
    const trees = PART_ORDER.flatMap(treesOf);
    const body = allOf(trees.flat(), 'body').flat();
    markListItems(body, treesOf('numbering').flat());
    const texts = trees.map((tree) => htmlToText(tree.map(nodeToHtml).join('')));
    // First, even and odd pages often have the same header.
    const text = [...new Set(texts)].filter((part) => part.trim() !== '').join('\n\n');
    const tables = allOf(body, 'tbl').map((tbl) => ({
      grid: gridOf(tbl),
      text: htmlToText(nodeToHtml({ tbl })),
    }));
    return { text, tables };
  } catch (cause) {
    throw damaged('DOCX file', cause);
  }
}
