import { isObject, type Json, type JsonObject, ownValue, type Path, sameJson } from '../../core/json.js';
import { formatPath } from '../../core/path.js';
import type { Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import type { Content } from '../../documents/model.js';
import type { Source } from '../custom/scalars.js';
import { settleDateOrder } from '../fields/date-order.js';
import type { Scalar } from '../findings.js';
import type { Extraction } from '../request.js';
import type { PrintedDate } from '../text/dates.js';
import { DocumentText } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';
import { Locator } from '../text/locator.js';
import type { PrintedNumber } from '../text/numbers.js';
import { anchorsAround, shapeOf, wordingOf, wordingPast } from './anchors.js';
import { byLabel, byShape, SUPPLIER_FIELDS } from './apply.js';
import { learnColumns } from './columns.js';
import type { LabelLesson, Lesson } from './lesson.js';

interface Correction {
  path: string;
  from: Json;
  to: Scalar | null;
}

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const SIDES = { after: 'after', below: 'under', above: 'above' };
/** These differ on every document, so a value that a reviewer typed in says nothing about the next one. */
const NEVER_CONSTANT = /^(?:invoice|po|delivery)Number$/;
const POSITIONS = [0, -1, 1, 2];

/** What a reviewer's corrections teach about this supplier's documents. Values from XML teach nothing. */
export function learn(content: Content, before: Extraction, corrected: JsonObject): Lesson[] {
  if (before.source === 'xml') return [];
  const text = new DocumentText(content.pages, undefined);
  const source = { text, dateOrder: settleDateOrder(text) };
  const locator = new Locator(text);
  const lessons = correctionsIn(before.data, corrected, []).flatMap(
    (each) => lessonOf(source, locator, each) ?? [],
  );
  return [...lessons, ...learnColumns(text, before.data.lines, corrected.lines)];
}

function correctionsIn(before: JsonObject, after: JsonObject, path: Path): Correction[] {
  return Object.entries(after).flatMap(([name, to]): Correction[] => {
    const from = ownValue(before, name) ?? null;
    if (sameJson(from, to) || Array.isArray(to)) return [];
    if (isObject(to)) return correctionsIn(isObject(from) ? from : {}, to, [...path, name]);
    return [{ path: formatPath([...path, name]), from, to: to === '' ? null : to }];
  });
}

function lessonOf(source: Source, locator: Locator, { path, from, to }: Correction): Lesson | undefined {
  if (to === null) return ignoring(source.text, path, locator.find(from).flat());
  const constant: Lesson = { kind: 'constant', path, value: to, description: `${path} is "${to}".` };
  if (SUPPLIER_FIELDS.includes(path)) return constant;
  const places = locator.find(to).flatMap((spans) => (spans.length === 1 ? spans : []));
  const swapped = places.find(
    (place): place is PrintedDate =>
      'dmy' in place && [place.dmy, (place as PrintedDate).mdy].includes(from as string),
  );
  if (swapped) {
    const dayFirst = swapped.dmy === to;
    return {
      kind: 'dateOrder',
      path,
      dayFirst,
      description: `Dates have the ${dayFirst ? 'day' : 'month'} first.`,
    };
  }
  const isFixedText = typeof to === 'string' && !ISO_DATE.test(to) && !NEVER_CONSTANT.test(path);
  return placeLesson(source, path, to, places) ?? (isFixedText ? constant : undefined);
}

function ignoring(text: DocumentText, path: string, places: Span[]): Lesson | undefined {
  const [nearest] = places.flatMap((place) => anchorsAround(text, place));
  if (!nearest) return undefined;
  const label = wordingOf(nearest.anchor);
  return { kind: 'ignore', path, label, description: `What stands by "${label}" is not ${path}.` };
}

/** Tries every way to point at the value, and keeps the plainest that finds it again on this very document. */
function placeLesson(source: Source, path: string, value: Scalar, places: Span[]): Lesson | undefined {
  const tried = places.slice(0, 8).flatMap((place) => labelLessons(source.text, path, value, place));
  const working = tried
    .sort((a, b) => awkwardness(a) - awkwardness(b))
    .map((lesson) => ({ lesson, found: byLabel(source, lesson) }))
    .filter(({ found }) => found && isSame(found.value, value));
  const best = (working.find(({ found }) => found?.doubt === undefined) ?? working[0])?.lesson;
  const shape = shapeOf(String(value));
  const isCode =
    typeof value === 'string' &&
    /\p{L}.*\d|\d.*\p{L}/u.test(value) &&
    byShape(source.text, shape)?.value === value;
  if (isCode && (!best || awkwardness(best) > 1))
    return { kind: 'shape', path, shape, description: `${path} is the code that looks like "${value}".` };
  return best;
}

const isSame = (a: Scalar, b: Scalar) => a === b || (typeof b === 'string' && keyOf(String(a)) === keyOf(b));

function awkwardness({ side, valueIndex, labelIndex, words }: LabelLesson): number {
  const position = Math.abs(valueIndex) * 1.2 + Math.abs(labelIndex) / 4;
  return ['after', 'below', 'above'].indexOf(side) + position + (words === undefined ? 0 : 0.001);
}

function labelLessons(text: DocumentText, path: string, value: Scalar, place: Span): LabelLesson[] {
  return anchorsAround(text, place).flatMap(({ anchor, side }) => {
    const label = wordingOf(anchor);
    const description = `${path} stands ${SIDES[side]} "${label}".`;
    const until = wordingPast(text, anchor, side, place);
    const positions = POSITIONS.flatMap((labelIndex) =>
      POSITIONS.map((valueIndex) => ({ labelIndex, valueIndex })),
    );
    return readingsOf(value, place).flatMap((reading) =>
      positions.map((position) => ({
        kind: 'label' as const,
        path,
        description,
        label,
        side,
        until,
        ...reading,
        ...position,
      })),
    );
  });
}

function readingsOf(
  value: Scalar,
  place: Span,
): Pick<LabelLesson, 'type' | 'words' | 'isCode' | 'dayFirst' | 'negated'>[] {
  if (typeof value === 'number')
    return [
      (place as PrintedNumber).value === value ? { type: 'number' } : { type: 'number', negated: true },
    ];
  if (!('dmy' in place)) {
    const reading = { type: 'text', isCode: /\d/.test(String(value)) } as const;
    return [reading, { ...reading, words: textOf(place).split(' ').length }];
  }
  const { dmy, mdy } = place as PrintedDate;
  return [dmy === mdy ? { type: 'date' } : { type: 'date', dayFirst: dmy === value }];
}
