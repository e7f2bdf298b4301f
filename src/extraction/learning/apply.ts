import { parsePath } from '../../core/path.js';
import type { Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { numberFinding } from '../amounts/number-finding.js';
import { type Source, upToNextLabel } from '../custom/scalars.js';
import { scanDoubt } from '../fields/candidates.js';
import { namesOneCurrency } from '../fields/currency.js';
import { dateDoubt } from '../fields/date-order.js';
import { Finding, type Findings, type Scalar } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';
import { Locator } from '../text/locator.js';
import { anchorsAround, findAnchors, shapeOf, taughtPlaces } from './anchors.js';
import { currentLessons, type LabelLesson, type Lesson } from './lesson.js';

/** These belong to the supplier and not to one document, so they hold even where they are not printed as text. */
export const SUPPLIER_FIELDS = ['vendorName', 'vendorTaxId', 'address', 'currency', 'linesIncludeTax'];

/** Replaces what was read with what the lessons point to. A lesson that finds nothing changes nothing. */
export function applyLessons(source: Source, findings: Findings, lessons: Lesson[] | undefined): void {
  for (const lesson of currentLessons(lessons)) {
    const path = parsePath(lesson.path) ?? [];
    const holder = path
      .slice(0, -1)
      .reduce<Findings | undefined>(
        (at, name) => (at && Object.hasOwn(at, name) ? (at[name] as Findings) : undefined),
        findings,
      );
    const name = String(path.at(-1));
    if (!holder || !Object.hasOwn(holder, name)) continue;
    const read = holder[name];
    if (read === undefined || read instanceof Finding) holder[name] = taught(source, lesson, read);
  }
}

function taught(source: Source, lesson: Lesson, read: Finding | undefined): Finding | undefined {
  const { text } = source;
  if (lesson.kind === 'constant') return constant(text, lesson, lesson.value as Scalar, read);
  if (lesson.kind === 'ignore') {
    const anchors = read?.spans[0] ? anchorsAround(text, read.spans[0]).slice(0, 1) : [];
    return anchors.some(({ anchor }) => keyOf(textOf(anchor)) === keyOf(lesson.label)) ? undefined : read;
  }
  if (lesson.kind !== 'label' && lesson.kind !== 'shape') return read;
  const found = lesson.kind === 'label' ? byLabel(source, lesson) : byShape(text, lesson.shape);
  if (!found)
    return read?.doubted('A reviewer took this field from a place that this document does not have.');
  return read?.value === found.value && read.doubt === undefined ? read : found;
}

function constant(
  text: DocumentText,
  { path, byTemplate }: Lesson,
  value: Scalar,
  read: Finding | undefined,
): Finding | undefined {
  const printedCurrency = path === 'currency' && read?.spans[0] && namesOneCurrency(textOf(read.spans[0]));
  if (printedCurrency && read.value !== value)
    return read.doubted(`A reviewer said that this supplier bills in ${value}.`);
  const [place] = new Locator(text).find(value);
  if (place || (SUPPLIER_FIELDS.includes(path) && !byTemplate))
    return new Finding(value, place ?? [], undefined);
  if (read && read.doubt === undefined) return read;
  if (byTemplate)
    return new Finding(
      value,
      [],
      'A reviewer entered it for a document that looks alike, which may be from another supplier.',
    );
  return new Finding(value, [], 'It is not on the document: a reviewer entered it for this supplier before.');
}

export function byLabel(source: Source, lesson: LabelLesson): Finding | undefined {
  const values = findAnchors(source.text, lesson.label).flatMap((anchor) => {
    const candidates = taughtPlaces(source.text, anchor, lesson).flatMap((place) =>
      valuesIn(source, place, lesson),
    );
    return candidates.at(lesson.valueIndex) ?? [];
  });
  const found = values.at(lesson.labelIndex);
  if (!found) return undefined;
  const isContested = values.some(({ value }) => value !== found.value);
  return found.doubted(
    isContested ? `"${lesson.label}" stands by more than one value.` : scanDoubt(found.spans),
  );
}

function valuesIn({ text, dateOrder }: Source, place: Span, lesson: LabelLesson): Finding[] {
  if (lesson.type === 'number') {
    const numbers = text
      .numbersIn(place)
      .map((number) => (lesson.negated ? { ...number, value: 0 - number.value } : number));
    return numbers.map((number) => numberFinding(number, undefined));
  }
  if (lesson.type === 'date') {
    const taughtOrder = { order: lesson.dayFirst ? 'dmy' : 'mdy', isSettled: true } as const;
    const order = lesson.dayFirst === undefined ? dateOrder : taughtOrder;
    const dates = text.on(place.line).dates.filter(({ start }) => start >= place.start && start < place.end);
    return dates.map((date) => new Finding(date[order.order], [date], dateDoubt(date, order)));
  }
  const whole = upToNextLabel(text, place);
  if (!whole) return [];
  const value = textOf(whole)
    .split(' ')
    .slice(0, lesson.words)
    .join(' ')
    .replace(/[,;]$|(?<=\d)[.)]$/, '');
  const doubt =
    lesson.isCode && !/\d/.test(value)
      ? 'It has no digit, unlike the value that a reviewer gave.'
      : undefined;
  return [new Finding(value, [{ ...whole, end: whole.start + value.length }], doubt)];
}

export function byShape(text: DocumentText, shape: string): Finding | undefined {
  const spans = text.lines.flatMap((line) =>
    [...line.text.matchAll(/[\p{L}\d](?:[\p{L}\d./_-]*[\p{L}\d])?/gu)]
      .filter(([code]) => shapeOf(code) === shape)
      .map(({ 0: code, index }) => ({ line, start: index, end: index + code.length })),
  );
  const [first] = spans;
  if (!first) return undefined;
  const isContested = spans.some((span) => textOf(span) !== textOf(first));
  return new Finding(
    textOf(first),
    [first],
    isContested ? 'More than one code has this form.' : scanDoubt(spans),
  );
}
