import { XMLParser } from 'fast-xml-parser';
import { damaged } from '../errors.js';
import type { Grid } from '../model.js';
import { decodeXml } from '../text.js';
import { htmlToText } from './html.js';
import { unpack } from './office.js';

// Converters such as mammoth leave out headers and footers, which is where a letterhead has the supplier's name,
// tax number and bank account.

/** `{ tag: children, ':@': attributes }`, or `{ '#text': text }`. */
type XmlNode = Record<string, unknown>;

const PARTS = /^word\/(document|header|footer)\d*\.xml$/;
const PART_ORDER = ['header', 'document', 'footer'];
const AS_HTML: Record<string, string> = { p: 'div', tbl: 'table' };
const MOST_COLUMNS = 64;
/** Formatting, deleted text, field codes, and the second copy of a text box that is kept for old readers. */
const UNSEEN = new Set(['pPr', 'rPr', 'del', 'moveFrom', 'instrText', 'Fallback']);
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

function childrenOf(nodes: XmlNode[], tag: string): XmlNode[] {
  return (nodes.find((node) => tag in node)?.[tag] ?? []) as XmlNode[];
}

/** How many columns a property of a cell or a row names. */
function columnsIn(properties: XmlNode[], tag: string): number {
  const attributes = properties.find((node) => tag in node)?.[':@'] as { val?: string } | undefined;
  return Math.min(Math.max(Math.trunc(Number(attributes?.val)) || 0, 0), MOST_COLUMNS);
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
  if (tag === 'tr') return `<tr>${'<td></td>'.repeat(columnsSkipped(children))}${inner}</tr>`;
  if (tag === 'p' && inner === '') return '<br>';
  return Object.hasOwn(AS_HTML, tag) ? `<${AS_HTML[tag]}>${inner}</${AS_HTML[tag]}>` : inner;
}

/** The outermost nodes of a tag, at any depth. */
function allOf(nodes: XmlNode[], tag: string): XmlNode[][] {
  return nodes.flatMap((node) =>
    Object.entries(node).flatMap(([name, children]) => {
      if (UNSEEN.has(name) || !Array.isArray(children)) return [];
      return name === tag ? [children] : allOf(children, tag);
    }),
  );
}

/** A merged cell's text is in the first of its columns. */
function gridOf(table: XmlNode[]): Grid {
  const cellsOf = (cell: XmlNode[]) => {
    const text = htmlToText(cell.map(nodeToHtml).join('')).replace(/\s+/g, ' ').trim();
    return [text, ...Array<string>(columnSpan(cell) - 1).fill('')];
  };
  const rowOf = (row: XmlNode[]) => [
    ...Array<string>(columnsSkipped(row)).fill(''),
    ...allOf(row, 'tc').flatMap(cellsOf),
  ];
  return { name: null, rows: allOf(table, 'tr').map(rowOf) };
}

export function readDocx(bytes: Uint8Array): { text: string; tables: Grid[] } {
  const parts = Object.entries(unpack(bytes, 'DOCX file', PARTS));
  if (!parts.some(([name]) => name.includes('document'))) throw damaged('DOCX file');
  const inOrder = PART_ORDER.flatMap((kind) => parts.filter(([name]) => name.includes(kind)));
  try {
    const trees: XmlNode[][] = inOrder.map(([, part]) => parser.parse(decodeXml(part), true));
    const texts = trees.map((tree) => htmlToText(tree.map(nodeToHtml).join('')));
    // First, even and odd pages often have the same header.
    const text = [...new Set(texts)].filter((part) => part.trim() !== '').join('\n\n');
    const tables = allOf(allOf(trees.flat(), 'body').flat(), 'tbl').map(gridOf);
    return { text, tables };
  } catch (cause) {
    throw damaged('DOCX file', cause);
  }
}
