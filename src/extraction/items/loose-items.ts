import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { boxOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import type { Item } from './item.js';
import { productIn } from './product.js';

const MOST_FIGURES = 7;
const MOST_WRAPPED_LINES = 3;

/** Every line that could be an item, where no headings are known: some text and an amount. */
export function findLooseItems(text: DocumentText, totalLines: ReadonlySet<Line>): Item[] {
  const items = text.lines.flatMap((line) => (totalLines.has(line) ? [] : (looseItemOn(text, line) ?? [])));
  const taken = new Set(items.flatMap((item) => item.lines));
  return items
    .filter((item, at) => !restates(item, items[at - 1]))
    .map((item) => withWrappedText(text, item, taken));
}

/** An indented line with the amount of the line above only breaks that one down. */
function restates(item: Item, above: Item | undefined): boolean {
  const [own, other] = [item.description[0], above?.description[0]];
  return (
    item.amount?.value === above?.amount?.value && !!own && !!other && boxOf(own)[0] > boxOf(other)[0] + 3
  );
}

/** The run of items that adds up to one of the targets. Lines that multiply out count for more than others. */
export function runAddingUpTo(items: Item[], targets: readonly number[]): Item[] {
  const starts = new Map([[0, { from: 0, worth: 0 }]]);
  let best = { from: 0, to: 0, worth: 0 };
  let [sum, worth] = [0, 0];
  for (const [at, item] of items.entries()) {
    sum += cents(item.amount?.value ?? 0);
    worth += item.quantity ? 3 : 1;
    for (const start of targets.flatMap((target) => (target !== 0 && starts.get(sum - target)) || [])) {
      if (worth - start.worth > best.worth)
        best = { from: start.from, to: at + 1, worth: worth - start.worth };
    }
    if (!starts.has(sum)) starts.set(sum, { from: at + 1, worth });
  }
  return items.slice(best.from, best.to);
}

function withWrappedText(text: DocumentText, item: Item, taken: ReadonlySet<Line>): Item {
  const [first] = item.description as [Span];
  const wrapped: Phrase[] = [];
  for (
    let next = stacked(first, 1, 0.5);
    next && wrapped.length < MOST_WRAPPED_LINES;
    next = stacked(next, 1, 0.5)
  ) {
    const isPriced = text.on(next.line).numbers.some((number) => number.isMoney);
    if (taken.has(next.line) || isPriced || Math.abs(next.box[0] - boxOf(first)[0]) > 2 * next.size) break;
    wrapped.push(next);
  }
  return {
    ...item,
    lines: [...item.lines, ...wrapped.map(({ line }) => line)],
    description: [first, ...wrapped],
  };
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
  if (text.on(line).labels.some((label) => label.start === 0 && means(label, 'dueDate'))) return undefined;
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
