import type { CutLine } from '../../documents/layout/cells.js';
import { heightOf, overlapX } from '../../documents/layout/geometry.js';
import type { Line, Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import type { Box } from '../../documents/model.js';
import { lettersIn } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import type { PrintedNumber } from '../text/numbers.js';
import { COLUMNS } from '../vocabulary/lexicons.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import { figuresUnder } from './heading-parts.js';
import { type Headings, headingsAt } from './headings.js';

export type ItemColumns = Headings<ColumnKind>['columns'];

/** Which column holds each of a line's figures. */
export interface FigureColumns {
  quantity: number | undefined;
  unitPrice: number | undefined;
  amount: number | undefined;
  discount: number | undefined;
}

type Scores = Partial<Record<ColumnKind | 'unknown', number>>;

const TEXT: ColumnKind[] = ['description', 'item', 'sku'];
const COUNTS: ColumnKind[] = ['quantity', 'ordered', 'shipped'];
const COSTS: ColumnKind[] = ['amount', 'net', 'gross', 'price', 'unitPrice'];
const AS_QUANTITY: Scores = {
  shipped: 1.2,
  quantity: 1,
  ordered: 0.8,
  unit: 0.2,
  unknown: -0.5,
  amount: -0.5,
  position: -1.5,
};
const AS_PRICE: Scores = { unitPrice: 1.2, price: 1, net: -0.4, amount: -0.4, unit: -0.3, unknown: -0.5 };
const AS_AMOUNT: Scores = { net: 2.3, amount: 2, gross: 1.6, price: 0.9, unitPrice: -0.5, unknown: -0.5 };
const NUMERIC: ColumnKind[] = [...COUNTS, ...COSTS, 'discount'];
const ROWS_SAMPLED = 30;
const ARITHMETIC = 4;

/** Headings of an item table: something to name the item, and something to count or to pay. */
export function itemHeadingsAt(text: DocumentText, line: Line): Headings<ColumnKind> | undefined {
  const headings = headingsAt(text, line, COLUMNS);
  if (!headings) return undefined;
  const figures = figuresUnder(text, headings.lines.at(-1) as Line);
  const printed = withTextFirst(headings.columns, figures);
  const isSentence =
    line.phrases.length === 1 && printed.some(({ heading }) => heading.split(' ').length > 3);
  if (isSentence || !namesItems(printed)) return undefined;
  const named = has(printed, TEXT) ? printed : withUnheadedText(printed, line);
  const columns = has(named, COSTS) ? named : withUnheadedAmount(named, figures);
  return { ...headings, columns: columns.map((column) => ({ ...column, holds: holdsOf(column.kind) })) };
}

const has = (columns: ItemColumns, kinds: ColumnKind[]) =>
  columns.some(({ kind }) => kind && kinds.includes(kind));

function namesItems(columns: ItemColumns): boolean {
  const [counts, costs] = [has(columns, COUNTS), has(columns, COSTS)];
  if (!has(columns, TEXT)) return counts && costs;
  // A summary of taxes has a column of codes too.
  const isOfTaxes = has(columns, ['tax', 'taxRate']) && !has(columns, ['description', 'item']);
  return counts || (costs && !isOfTaxes);
}

/** "Charges" or "Fee" heads the names when it comes first and has no figure under it. */
function withTextFirst(columns: ItemColumns, figures: Box[]): ItemColumns {
  const [first, ...rest] = columns;
  if (!first || has(columns, TEXT) || !has([first], ['amount', 'price']) || !has(rest, COSTS)) return columns;
  if (figures.length === 0 || figures.some((box) => overlapX(box, first.box) > 0)) return columns;
  return [{ ...first, kind: 'description' }, ...rest];
}

function withUnheadedAmount(columns: ItemColumns, figures: Box[]): ItemColumns {
  const [box, last] = [figures.at(-1), columns.at(-1)];
  if (!box || !last || last.tier || box[0] < last.box[2] + 2 * heightOf(box)) return columns;
  return [...columns, { heading: '', box, holds: 'number', kind: 'amount' }];
}

/** The descriptions often have no heading, and stand in the room left of the figures. */
function withUnheadedText(columns: ItemColumns, line: Line): ItemColumns {
  const [left, top, , bottom] = (columns[0] as ItemColumns[number]).box;
  const margin = line.page.lines
    .slice(line.index, line.index + 4)
    .reduce((least, { box }) => Math.min(least, box[0]), left);
  if (left - margin < 6 * line.size || line.page.source === 'grid') return columns;
  return [
    { heading: '', box: [margin, top, (margin + left) / 2, bottom], holds: 'text', kind: 'description' },
    ...columns,
  ];
}

function holdsOf(kind: ColumnKind | undefined): 'text' | 'number' | 'any' {
  if (kind === 'description') return 'text';
  return kind && NUMERIC.includes(kind) ? 'number' : 'any';
}

/** The number in a cell that holds little else than a number, its unit or its currency. */
export function numberIn(text: DocumentText, cell: Span | undefined): PrintedNumber | undefined {
  if (!cell || lettersIn(textOf(cell)) > 12) return undefined;
  const numbers = text.numbersIn(cell);
  return numbers.find((number) => number.isMoney) ?? numbers[0] ?? gluedNumber(text, cell) ?? hoursIn(cell);
}

/** A timesheet's `7:30`. */
function hoursIn({ line, start, end }: Span): PrintedNumber | undefined {
  const [, hours, minutes] =
    /^(\d{1,3}):([0-5]\d)(?: ?h\p{L}*| Std\.?)?$/u.exec(line.text.slice(start, end)) ?? [];
  if (!hours) return undefined;
  const value = Number((Number(hours) + Number(minutes) / 60).toFixed(4));
  return {
    line,
    start,
    end,
    value,
    isMoney: false,
    isPercent: false,
    currency: undefined,
    isAmbiguous: false,
  };
}

/** `5kg`. */
function gluedNumber(text: DocumentText, cell: Span): PrintedNumber | undefined {
  const digits = /^[\d.,]+(?=\p{L}{1,5}\.?$)/u.exec(textOf(cell))?.[0];
  return digits ? text.numbersIn({ ...cell, end: cell.start + digits.length })[0] : undefined;
}

/** Whether quantity × price is the amount, allowing for a price that was rounded for print, and a discount. */
export function multipliesOut(quantity: number, price: number, amount: number, discount = 0): boolean {
  const full = Math.abs(quantity * price);
  const tolerance = 0.011 + Math.min(Math.abs(quantity) * 0.005, full / 200);
  const off = Math.abs(discount);
  return [full, full * (1 - off / 100), full - off].some(
    (value) => Math.abs(value - Math.abs(amount)) <= tolerance,
  );
}

/** Goes by the headings, and where they leave a choice, by which columns multiply out. */
export function chooseFigureColumns(
  text: DocumentText,
  columns: ItemColumns,
  body: CutLine[],
): FigureColumns {
  const rows = body
    .slice(0, 10 * ROWS_SAMPLED)
    .map((line) => line.cells.map((cell) => numberIn(text, cell)))
    .filter((numbers) => numbers.some(Boolean));
  const most = Math.max(0, ...rows.map((numbers) => numbers.filter(Boolean).length));
  const sample = rows.filter((numbers) => numbers.filter(Boolean).length >= most - 1).slice(0, ROWS_SAMPLED);
  const options = (scores: Scores) => [
    { at: undefined, score: 0 },
    ...columns
      .flatMap(({ kind }, at) => {
        const score = scores[kind ?? 'unknown'];
        return score !== undefined && rows.some((numbers) => numbers[at])
          ? { at, score: score + at / 100 }
          : [];
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, 5),
  ];
  const discount = indexOf(columns, 'discount');
  const choices = options(AS_AMOUNT).flatMap((amount) =>
    options(AS_PRICE).flatMap((price) =>
      options(AS_QUANTITY).map((quantity) => {
        const chosen = { quantity: quantity.at, unitPrice: price.at, amount: amount.at, discount };
        return {
          chosen,
          score: amount.score + price.score + quantity.score + fit(chosen, sample, price.score < 0),
        };
      }),
    ),
  );
  return choices.reduce((a, b) => (b.score > a.score ? b : a)).chosen;
}

export function indexOf(columns: ItemColumns, kind: ColumnKind): number | undefined {
  const at = columns.findIndex((column) => column.kind === kind);
  return at < 0 ? undefined : at;
}

function fit(
  chosen: FigureColumns,
  sample: (PrintedNumber | undefined)[][],
  isPriceGuessed: boolean,
): number {
  const used = [chosen.quantity, chosen.unitPrice, chosen.amount].filter((at) => at !== undefined);
  if (new Set(used).size < used.length) return Number.NEGATIVE_INFINITY;
  const agreeing = sample.filter((numbers) => {
    const [quantity, price, amount] = used.map((at) => numbers[at]?.value);
    const discount = numbers[chosen.discount ?? -1]?.value;
    if (numbers[chosen.quantity ?? -1]?.currency) return false;
    return quantity && price && amount && multipliesOut(quantity, price, amount, discount);
  });
  const share = agreeing.length / Math.max(1, sample.length);
  // Where the quantity is 1, any two columns with the same amount multiply out.
  if (isPriceGuessed && share < 0.7) return 0;
  const moneyIn = (at: number | undefined) => sample.some((numbers) => numbers[at ?? -1]?.isMoney);
  // The product is the same both ways, but it is the price that has cents.
  return ARITHMETIC * share - (moneyIn(chosen.quantity) && share > 0 && !moneyIn(chosen.unitPrice) ? 0.5 : 0);
}
