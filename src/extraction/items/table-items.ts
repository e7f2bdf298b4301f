import type { CutLine } from '../../documents/layout/cells.js';
import type { Span } from '../../documents/layout/model.js';
import { cellsIn, type Row } from '../../documents/layout/rows.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { type DocumentText, wholeLine } from '../text/document.js';
import { labelledValue } from '../text/labels.js';
import { means } from '../text/lexicon.js';
import { cents } from '../text/numbers.js';
import { codeAt } from '../text/values.js';
import { TITLES } from '../vocabulary/lexicons.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import { codeIn } from './codes.js';
import {
  chooseFigureColumns,
  type FigureColumns,
  type ItemColumns,
  indexOf,
  itemHeadingsAt,
  numberIn,
} from './columns.js';
import type { Item } from './item.js';
import { withProduct } from './product.js';
import { rowTests } from './row-tests.js';
import { findItemTables, type ItemTable } from './tables.js';
import { asTaught, type TaughtColumns } from './taught-columns.js';
import { descriptionOf, type WordColumns, wordColumns } from './word-columns.js';

/** A table with its rows read as items, section by section. */
export interface ReadTable extends ItemTable<ColumnKind> {
  items: Item[][];
}

const HIGHEST_TAX_RATE = 30;
const LINES_TO_TITLE = 5;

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
      rows.map((row) =>
        withProduct(text, itemOf(text, withoutOtherEntries(text, row), table.columns, figures, words)),
      ),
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

/** A payment among the charges has its own date, and its amount in another column. */
function withoutOtherEntries(text: DocumentText, row: Row): Row {
  const isEntry = ({ line }: CutLine) =>
    text.on(line).dates[0]?.start === 0 && text.on(line).numbers.some(({ isMoney }) => isMoney);
  return isEntry(row.anchor)
    ? { ...row, lines: row.lines.filter((cut) => cut === row.anchor || !isEntry(cut)) }
    : row;
}

function itemOf(
  text: DocumentText,
  row: Row,
  columns: ItemColumns,
  figures: FigureColumns,
  words: WordColumns,
): Item {
  const cell = (at: number | undefined) => row.anchor.cells[at ?? -1] ?? cellsIn(row, at ?? -1)[0];
  const number = (at: number | undefined) => numberIn(text, cell(at));
  const description = descriptionOf(row, words, columns);
  const quantity = number(figures.quantity);
  const unitColumn = indexOf(columns, 'unit');
  const isUnitFree = unitColumn !== figures.quantity && unitColumn !== figures.unitPrice;
  return {
    lines: row.lines.map(({ line }) => line),
    printed: { row, columns },
    description: description.length > 0 || words.sku !== undefined ? description : titleOver(row),
    sku: cell(words.sku) ?? codeIn(description, columns[words.description[0] ?? -1]?.heading ?? ''),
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

/** A bill may give each item a table of its own, under a title that names it. */
function titleOver({ anchor: { line } }: Row): Span[] {
  const above = line.page.lines.slice(Math.max(0, line.index - LINES_TO_TITLE), line.index);
  const title = above.findLast(({ phrases, size }) => phrases.length === 1 && size > 1.1 * line.size);
  return title && TITLES.in(wholeLine(title)).length === 0 ? title.phrases : [];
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
