import { MONTHS } from '../../core/date-words.js';
import type { Line, Span } from '../../documents/layout/model.js';
import { hasGutterAt } from '../../documents/layout/phrases.js';
import { boxOf, phraseOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { fold, means } from '../text/lexicon.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import { type Item, isConsistent } from './item.js';
import { withRowText } from './loose-rows.js';
import { productIn, withProduct } from './product.js';
import { sumRoleOf } from './sum-lines.js';

const MOST_FIGURES = 7;

/** Every line that could be an item, where no headings are known: some text and an amount. */
export function findLooseItems(text: DocumentText, totalLines: ReadonlySet<Line>): Item[] {
  return withRowText(text, looseLines(text, totalLines));
}

function looseLines(text: DocumentText, totalLines: ReadonlySet<Line>): Item[] {
  const items = text.lines.flatMap((line) => (totalLines.has(line) ? [] : (looseItemOn(text, line) ?? [])));
  return items.filter((item, at) => !restates(item, items[at - 1]) && !isContinued(item, items[at + 1]));
}

/** Where a line has several amounts, any column of them may be the one that adds up. */
export function looseRunAddingUpTo(
  text: DocumentText,
  totalLines: ReadonlySet<Line>,
  targets: readonly number[],
): Item[] {
  const items = looseLines(text, totalLines);
  const fromRight = (place: number) =>
    items.map((item) => {
      const money = text.on((item.amount as Span).line).numbers.filter((number) => number.isMoney);
      return { ...item, amount: money.at(-place) ?? item.amount };
    });
  const lists = [items, ...[1, 2, 3].map(fromRight), ...outerLevelsOf(items)];
  const runs = targets.flatMap((target) => lists.map((each) => runAddingUpTo(each, [target])));
  const run = runs.reduce((a, b) => (worthOf(b) > worthOf(a) && !addsOnlyTaxes(b, a) ? b : a), []);
  const leading = run.map((item) => leadingCount(text, item));
  // Days and house numbers begin names too, but among counts there is nearly always a 1.
  const isCounted = run.length > 1 && leading.every(Boolean) && leading.some((count) => count?.value === 1);
  const counts = run.map((item, at) => countOn(text, item) ?? (isCounted ? leading[at] : undefined));
  const countOf = new Map(run.map(({ amount }, at) => [amount, counts[at]]));
  const numbered = counts.every(
    (count, at) => count?.start === 0 && count.value === (counts[0]?.value ?? 0) + at,
  );
  return withRowText(text, run).map((item) => {
    const factored = withProduct(text, item);
    return { ...factored, quantity: factored.quantity ?? (numbered ? undefined : countOf.get(item.amount)) };
  });
}

/** The items and the taxes under them come to the total as well. */
function addsOnlyTaxes(longer: Item[], run: Item[]): boolean {
  const added = longer.slice(run.length);
  const isTax = ({ description }: Item) => description.some((span) => meaningOf(span).roles[0] === 'tax');
  return (
    run.length > 0 &&
    run.every((item, at) => item.amount === longer[at]?.amount) &&
    added.some(isTax) &&
    !added.some(isConsistent)
  );
}

/** Bills that break each item down set the items in bold, or indent their parts. */
function outerLevelsOf(items: Item[]): Item[][] {
  const phrases = items.map(({ description }) => description[0] && phraseOf(description[0]));
  const margin = phrases.reduce((least, phrase) => Math.min(least, phrase?.box[0] ?? least), Infinity);
  return [
    items.filter((_, at) => phrases[at]?.bold),
    items.filter((_, at) => (phrases[at]?.box[0] ?? margin) < margin + 3),
  ];
}

/** Parts repeat their names from item to item, and items do not. */
function worthOf(run: Item[]): number {
  const names = new Set(run.map(({ description }, at) => (description[0] ? textOf(description[0]) : at)));
  const weights = new Set(run.map(({ amount }) => amount && phraseOf(amount).bold));
  // Bold rows among plain ones are of another level.
  return names.size / Math.max(1, weights.size) + 2 * run.filter(isConsistent).length;
}

/** A small number that stands alone, or with its unit or a times sign. */
function countOn(text: DocumentText, { amount }: Item): PrintedNumber | undefined {
  return text.on((amount as Span).line).numbers.find((number) => {
    const phrase = phraseOf(number);
    if (number.isMoney || number.isPercent || number.value >= 1000 || number.start !== phrase.start)
      return false;
    if (hasGutterAt(phrase, number.end + 1)) return true;
    const rest = { ...phrase, start: number.end };
    return /^(?: ?[x×](?: |$)|$)/.test(textOf(rest)) || (phrase.words.length === 2 && hasCue(rest, 'unit'));
  });
}

/** "2 Ribeye". */
function leadingCount(text: DocumentText, { amount }: Item): PrintedNumber | undefined {
  const { line } = amount as Span;
  const [, word] = /^[1-9]\d? (\p{L}+)/u.exec(line.text) ?? [];
  const [count] = text.on(line).numbers;
  return word && count?.start === 0 && !MONTHS.has(fold(word)) ? count : undefined;
}

/** A row's amount may be set lower than its other figures, further to the right. */
function isContinued({ amount }: Item, next: Item | undefined): boolean {
  if (!amount || next?.amount?.line.phrases.length !== 1) return false;
  return next.amount.line.index === amount.line.index + 1 && next.amount.line.box[0] > amount.line.box[2];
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
    worth += item.quantity ? 3 : Number(item.amount?.value !== 0);
    for (const start of targets.flatMap((target) => (target !== 0 && starts.get(sum - target)) || [])) {
      if (worth - start.worth > best.worth)
        best = { from: start.from, to: at + 1, worth: worth - start.worth };
    }
    if (!starts.has(sum)) starts.set(sum, { from: at + 1, worth });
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
  if (text.on(line).labels.some((label) => label.start === 0 && means(label, 'dueDate'))) return undefined;
  const figures = product ? [product.quantity, product.unitPrice, amount] : money;
  const own = longestTextOutside(line, figures);
  if (own ? !product && isSumLabel(own, amount) : !hasTextNear(text, amount)) return undefined;
  return { lines: [line], description: own ? [own] : [], amount, ...product };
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
function hasTextNear(text: DocumentText, amount: PrintedNumber): boolean {
  const { page, index, phrases } = amount.line;
  const near = [page.lines[index - 1], phrases.length > 2 ? page.lines[index + 1] : undefined];
  const isRival = (number: PrintedNumber) => number.isMoney && boxOf(number)[2] > boxOf(amount)[0];
  return near.some((line) => line && lettersIn(line.text) > 2 && !text.on(line).numbers.some(isRival));
}

function isSumLabel(label: Span, amount: PrintedNumber): boolean {
  const { roles, purity } = meaningOf(label);
  if (roles[0] === 'other' && amount.line.phrases.length > 2) return false;
  if (roles[0] === 'paid' && amount.value < 0 && purity > 0.3) return true;
  if (sumRoleOf(amount.line) === 'total') return true;
  if (roles[0] === 'subtotal' || (roles[0] === 'tax' && purity > 0.5)) return true;
  return purity > 0.6 && (roles[0] !== 'charge' || amount.value === 0);
}
