import type { Line, Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import { multipliesOut } from './columns.js';
import type { Item } from './item.js';

const MOST_FIGURES = 6;

/** Items under no headings that are known: the longest run of priced lines that adds up to one of the totals. */
export function findLooseItems(
  text: DocumentText,
  targets: readonly number[],
  totalLines: ReadonlySet<Line>,
): Item[] {
  const items = text.lines.flatMap((line) => (totalLines.has(line) ? [] : (looseItemOn(text, line) ?? [])));
  const firstWithSum = new Map([[0, 0]]);
  let best = { from: 0, to: 0 };
  let sum = 0;
  for (const [at, item] of items.entries()) {
    sum += cents(item.amount?.value ?? 0);
    for (const target of targets) {
      const from = firstWithSum.get(sum - target);
      if (from !== undefined && target !== 0 && at + 1 - from > best.to - best.from)
        best = { from, to: at + 1 };
    }
    if (!firstWithSum.has(sum)) firstWithSum.set(sum, at + 1);
  }
  return items.slice(best.from, best.to);
}

function looseItemOn(text: DocumentText, line: Line): Item | undefined {
  const numbers = text
    .on(line)
    .numbers.filter((number) => !number.isPercent)
    .slice(-MOST_FIGURES);
  const money = numbers.filter((number) => number.isMoney);
  const product = productIn(numbers);
  const amount = product?.amount ?? money.at(-1);
  if (!amount || (!product && !standsApart(amount))) return undefined;
  const figures = product ? [product.quantity, product.unitPrice, amount] : money;
  const own = longestTextOutside(line, figures);
  if (own && !product && meaningOf(own).purity > 0.6 && meaningOf(own).roles[0] !== 'charge')
    return undefined;
  const description = own ?? textAbove(text, line);
  return (
    description && {
      lines: [...new Set([description.line, line])],
      description: [description],
      amount,
      ...product,
    }
  );
}

/** An amount in a sentence is no item's. */
function standsApart(amount: PrintedNumber): boolean {
  const before = amount.line.text.slice(0, amount.start);
  const after = amount.line.text.slice(amount.end).split('\t')[0] ?? '';
  return (
    lettersIn(after) <= 3 && (before === '' || /\t\W*$/.test(before) || amount.line.page.source === 'ocr')
  );
}

function productIn(numbers: PrintedNumber[]) {
  for (const amount of numbers.filter((number) => number.isMoney).reverse()) {
    const others = numbers.filter((number) => number !== amount).reverse();
    for (const unitPrice of others.filter((number) => number.isMoney)) {
      const quantity = others.find(
        (number) =>
          number !== unitPrice &&
          !number.currency &&
          number.value !== 0 &&
          multipliesOut(number.value, unitPrice.value, amount.value),
      );
      if (quantity && amount.value !== 0) return { quantity, unitPrice, amount };
    }
  }
  return undefined;
}

function longestTextOutside(line: Line, figures: Span[]): Span | undefined {
  const pieces = line.phrases.flatMap((phrase) => {
    const inside = figures
      .filter(({ start }) => start >= phrase.start && start < phrase.end)
      .sort((a, b) => a.start - b.start);
    const starts = [phrase.start, ...inside.map((figure) => figure.end + 1)];
    return starts.map((start, at) => ({
      line,
      start,
      end: Math.max(start, inside[at] ? inside[at].start - 1 : phrase.end),
    }));
  });
  const [longest] = pieces.sort((a, b) => lettersIn(textOf(b)) - lettersIn(textOf(a)));
  return longest && lettersIn(textOf(longest)) > 2 ? longest : undefined;
}

/** Till receipts print the name on one line and its figures on the next. */
function textAbove(text: DocumentText, line: Line): Span | undefined {
  const above = line.page.lines[line.index - 1];
  return above && !text.on(above).numbers.some((number) => number.isMoney)
    ? longestTextOutside(above, [])
    : undefined;
}
