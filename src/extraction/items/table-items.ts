import type { CutLine } from '../../documents/layout/cells.js';
import { overlapY } from '../../documents/layout/geometry.js';
import type { Span } from '../../documents/layout/model.js';
import { cellsIn, type Row } from '../../documents/layout/rows.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { labelledValue } from '../text/labels.js';
import { keyOf, means } from '../text/lexicon.js';
import { cents } from '../text/numbers.js';
import { codeAt } from '../text/values.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import {
  chooseFigureColumns,
  type FigureColumns,
  type ItemColumns,
  indexOf,
  itemHeadingsAt,
  multipliesOut,
  numberIn,
} from './columns.js';
import type { Item } from './item.js';
import { withProduct } from './product.js';
import type { RowTests } from './sections.js';
import { findItemTables, type ItemTable } from './tables.js';

/** A table with its rows read as items, section by section. */
export interface ReadTable extends ItemTable<ColumnKind> {
  items: Item[][];
}

/** From a line's field to the heading of the column that a reviewer took it from. */
export type TaughtColumns = ReadonlyMap<string, string>;

/** The kinds of column that each field is read from, the plainest first. */
const SOURCES = new Map<string, ColumnKind[]>([
  ['sku', ['sku']],
  ['description', ['description', 'item']],
  ['quantity', ['quantity', 'shipped', 'ordered']],
  ['unit', ['unit']],
  ['unitPrice', ['unitPrice', 'price']],
  ['priceBaseQuantity', ['priceBase']],
  ['amount', ['amount', 'net', 'gross']],
  ['taxRate', ['taxRate']],
  ['poNumber', ['poNumber']],
]);
const CODE = /^(?=\S*\d|[A-Z]+[-_])[\p{L}\d][\p{L}\d_./-]*$/u;
const COUNT = /^(?:[x×] ?)?-?\d[\d.,']{0,9}(?: \d{3})?(?:\s*[\p{L}(][^\d]{0,11}\d?)?$/u;
const HIGHEST_TAX_RATE = 30;

export function readItemTables(text: DocumentText, taught: TaughtColumns): ReadTable[] {
  const chosen = new Map<ItemColumns, FigureColumns>();
  const tables = findItemTables(text, {
    headingsAt(line) {
      const headings = itemHeadingsAt(text, line);
      return headings && { ...headings, columns: asTaught(headings.columns, taught) };
    },
    rowTests(columns, body) {
      chosen.set(columns, chooseFigureColumns(text, columns, body));
      return rowTests(text, columns, chosen.get(columns) as FigureColumns);
    },
  });
  return tables.map((table) => {
    const figures = chosen.get(table.columns) as FigureColumns;
    const words = wordColumns(table);
    const items = table.sections.map((rows) =>
      rows.map((row) => withProduct(text, itemOf(text, row, table.columns, figures, words))),
    );
    return { ...table, items: items.map((section) => withDiscountsTakenOff(section).filter(isItem)) };
  });
}

/** Templates leave empty rows that show a zero, and a sum may stand under its column with no label. */
function isItem({ description, sku, quantity, amount, lines }: Item): boolean {
  const isNamed = description.length > 0 || sku !== undefined;
  if (isNamed || amount?.value === 0) return isNamed;
  return quantity !== undefined || lines.some((line) => lettersIn(line.text) > 3);
}

function asTaught(columns: ItemColumns, taught: TaughtColumns): ItemColumns {
  return [...taught].reduce((current, [field, heading]) => {
    const kinds = SOURCES.get(field) ?? [];
    const own = current.find((column) => keyOf(column.heading) === keyOf(heading));
    if (!own || kinds.length === 0) return current;
    return current.map((column) => {
      if (column === own) return { ...column, kind: kinds[0] };
      return column.kind && kinds.includes(column.kind) ? { ...column, kind: 'other' as const } : column;
    });
  }, columns);
}

function rowTests(text: DocumentText, columns: ItemColumns, figures: FigureColumns): RowTests {
  const at = (line: CutLine, column: number | undefined) => numberIn(text, line.cells[column ?? -1]);
  const key = figures.amount ?? figures.unitPrice ?? figures.quantity;
  return {
    textColumns: columns.flatMap(({ kind }, column) =>
      kind === 'description' || kind === 'item' ? column : [],
    ),
    isAnchor(line) {
      const number = at(line, key);
      if (!number || number.isPercent) return false;
      // "Page 1 of 2" also ends in a number.
      const printed = textOf(line.cells[key ?? -1] as Span);
      const isBare = key === figures.quantity ? COUNT.test(printed) : lettersIn(printed) === 0;
      return number.isMoney || (isBare && hasCompany(line) && !hasCue({ ...number, start: 0 }, 'page'));
    },
    isCertain(line) {
      const [quantity, price, amount] = [figures.quantity, figures.unitPrice, figures.amount].map((column) =>
        at(line, column),
      );
      if (!quantity || !price || !amount?.value || quantity.isPercent) return false;
      return multipliesOut(quantity.value, price.value, amount.value, at(line, figures.discount)?.value);
    },
  };
}

/** Other cells stand on its line, or half a line above it. */
function hasCompany({ line, cells }: CutLine): boolean {
  const above = line.page.lines[line.index - 1];
  return cells.filter(Boolean).length > 1 || (above !== undefined && overlapY(above.box, line.box) > 0);
}

/** A column headed "Item" holds codes in one table and names in another. */
function wordColumns({ columns, sections }: ItemTable<ColumnKind>): {
  sku: number | undefined;
  description: number[];
} {
  const rows = sections.flat().slice(0, 30);
  const share = (at: number, test: (text: string) => boolean) =>
    rows.filter((row) =>
      cellsIn(row, at)
        .slice(0, 1)
        .some((cell) => test(textOf(cell))),
    ).length / rows.length;
  const ofKind = (kind: ColumnKind | undefined) =>
    columns.flatMap((column, at) => (column.kind === kind ? at : []));
  const hasDescription = ofKind('description').length > 0;
  const coded = hasDescription
    ? ofKind('item').filter((at) => share(at, (cell) => CODE.test(cell)) > 0.5)
    : [];
  const headed = [...ofKind('item').filter((at) => !coded.includes(at)), ...ofKind('description')];
  const named = headed.filter((at) => share(at, (cell) => /\p{L}/u.test(cell)) > 0).sort((a, b) => a - b);
  const wordy = [...ofKind(undefined), ...ofKind('sku')].filter(
    (at) => share(at, (cell) => /\p{L}{3}/u.test(cell) && !CODE.test(cell)) > 0.5,
  );
  const description = named.length > 0 ? named : wordy.slice(0, 1);
  const codes = coded.filter((at) => share(at, (cell) => cell.length > 2) > 0.5);
  return { sku: [...ofKind('sku'), ...codes].find((at) => !description.includes(at)), description };
}

function itemOf(
  text: DocumentText,
  row: Row,
  columns: ItemColumns,
  figures: FigureColumns,
  words: ReturnType<typeof wordColumns>,
): Item {
  const cell = (at: number | undefined) => row.anchor.cells[at ?? -1] ?? cellsIn(row, at ?? -1)[0];
  const number = (at: number | undefined) => numberIn(text, cell(at));
  const description = descriptionOf(row, words);
  const quantity = number(figures.quantity);
  const unitColumn = indexOf(columns, 'unit');
  const isUnitFree = unitColumn !== figures.quantity && unitColumn !== figures.unitPrice;
  return {
    lines: row.lines.map(({ line }) => line),
    printed: { row, columns },
    description,
    sku: cell(words.sku) ?? bracketedCode(description[0]),
    unit: (isUnitFree ? cell(unitColumn) : undefined) ?? unitAfter(quantity, cell(figures.quantity)),
    poNumber: cell(indexOf(columns, 'poNumber')) ?? orderNamedIn(text, row),
    quantity,
    unitPrice: number(figures.unitPrice)?.isPercent ? undefined : number(figures.unitPrice),
    priceBaseQuantity: number(indexOf(columns, 'priceBase')) ?? baseIn(text, cell(figures.unitPrice)),
    discount: number(figures.discount),
    amount: number(figures.amount),
    taxRate: taxRateOf(number(indexOf(columns, 'taxRate')), number(indexOf(columns, 'tax'))),
  };
}

/** A line of text to itself is part of the description, even where it begins under the code. */
function descriptionOf(row: Row, words: ReturnType<typeof wordColumns>): Span[] {
  const isProse = ({ line, cells }: CutLine) => {
    const code = cells[words.sku ?? -1];
    const isOneText = line.phrases.length === 1 && /\p{L}{3}.* .*\p{L}{3}/u.test(line.text);
    return (
      isOneText && (code === undefined || !/:/.test(line.text)) && !cells[words.description[0] ?? -1]?.start
    );
  };
  const prose = row.lines.filter((cut) => cut !== row.anchor && words.description.length < 2 && isProse(cut));
  return (words.description.length > 0 ? words.description : [-1]).flatMap((at) =>
    row.lines.flatMap((cut) => (prose.includes(cut) ? wholeLine(cut.line) : (cut.cells[at] ?? []))),
  );
}

function bracketedCode(cell: Span | undefined): Span | undefined {
  const code = cell && /^\[([^\s\]]+)\]/.exec(textOf(cell))?.[1];
  return cell && code ? { ...cell, start: cell.start + 1, end: cell.start + 1 + code.length } : undefined;
}

function unitAfter(quantity: Span | undefined, cell: Span | undefined): Span | undefined {
  if (!quantity || !cell) return undefined;
  const rest = cell.line.text.slice(quantity.end, cell.end);
  return /^\s*(?![x×]$)\p{L}/iu.test(rest)
    ? { ...cell, start: cell.end - rest.trimStart().length }
    : undefined;
}

/** "12.50 / 100", "12,50 per 100". */
function baseIn(text: DocumentText, price: Span | undefined) {
  const base = price && /(?:\/|per|pro|je|par) ?(10{1,3})\b/.exec(textOf(price));
  if (!price || !base) return undefined;
  const end = price.start + base.index + base[0].length;
  return text.numbersIn({ ...price, start: end - (base[1] as string).length, end })[0];
}

function orderNamedIn(text: DocumentText, row: Row): Span | undefined {
  const labels = row.lines.flatMap(({ line }) => text.on(line).labels);
  const label = labels.find((each) => means(each, 'poNumber', 'orderNumber'));
  return label && labelledValue(label, (slot) => (slot.side === 'inline' ? codeAt(text, slot) : undefined));
}

/** Under a bare "VAT" stands either the rate or the amount. */
function taxRateOf(rate: Item['taxRate'], either: Item['taxRate']): Item['taxRate'] {
  if (rate) return rate.value <= HIGHEST_TAX_RATE ? rate : undefined;
  return either && (either.isPercent || (!either.isMoney && either.value <= HIGHEST_TAX_RATE))
    ? either
    : undefined;
}

/** "Less 10% discount" under an item is part of that item, when it is that share of its amount. */
function withDiscountsTakenOff(items: Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    const previous = kept.at(-1);
    const [own, before] = [item.amount, previous?.amount];
    if (!previous || !own || !before || !isShareOf(item, before.value)) kept.push(item);
    else {
      const amount = { ...before, value: (cents(before.value) + cents(own.value)) / 100 };
      kept[kept.length - 1] = {
        ...previous,
        lines: [...previous.lines, ...item.lines],
        amount,
        discount: own,
      };
    }
  }
  return kept;
}

function isShareOf({ amount, unitPrice, lines }: Item, whole: number): boolean {
  if (!amount || amount.value >= 0 || unitPrice) return false;
  const percent = /(\d+(?:[.,]\d+)?) ?%/.exec(amount.line.text)?.[1]?.replace(',', '.');
  const isDiscount = lines.some((line) =>
    line.phrases.some((phrase) => meaningOf(phrase).roles[0] === 'discount'),
  );
  return isDiscount && Math.abs((whole * Number(percent)) / 100 + amount.value) < 0.011 + whole / 2000;
}
