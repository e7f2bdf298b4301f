import { type Json, type JsonObject, type Path, sameJson } from '../../core/json.js';
import { formatPath, valueAt } from '../../core/path.js';
import type { Content } from '../../documents/model.js';
import { NOT_FOUND } from '../findings.js';
import { schemaOf } from '../presets.js';
import type { Extraction, ExtractRequest } from '../request.js';
import { DocumentText } from '../text/document.js';
import { Locator } from '../text/locator.js';
import { isAbsent, propertyOf } from './doubts.js';
import { printedIn, type Sifted, sift } from './printed.js';
import { verify } from './verify.js';

export interface ModelReading {
  answer: Json;
  sawPictures: boolean;
  /** The built-in reader's result, unless it found no text. */
  own: Extraction | undefined;
  /** Whether the answer only fills in what that result leaves in doubt. */
  isSecondOpinion: boolean;
}

type Fields = Extraction['fields'];

const NONE = { verified: 0, doubted: 0 };

/** Makes an extraction of a model's answer: what is not on the page is taken out, and the rest is verified. */
export function settle(content: Content, request: ExtractRequest, reading: ModelReading): Extraction {
  const { answer, sawPictures, own, isSecondOpinion } = reading;
  const locator = new Locator(new DocumentText(content.pages, request.locale));
  // In a picture a model can read what OCR could not. Such a value is kept, and is never verified.
  const sawMore = sawPictures && content.pages.some(({ textLayer, source }) => textLayer || source === 'ocr');
  const isPrinted = printedIn(locator);
  const isStated = (value: Json, path: Path) =>
    sawMore || sameJson(value, valueAt(own?.data, path)) || isPrinted(value);
  const { data: given, invented } = sift(answer, schemaOf(request), isStated);
  const judge = (data: JsonObject) => verify(locator, own, data);

  const kept = own && isSecondOpinion ? standingOf(own, given, judge(given), request) : [];
  const data = { ...given, ...Object.fromEntries(kept.map((name) => [name, own?.data[name] ?? null])) };
  const isKept = (path: string) => kept.includes(propertyOf(path));
  const fields = Object.fromEntries([
    ...Object.entries({ ...judge(data), ...notesOn(invented) }).filter(([path]) => !isKept(path)),
    ...Object.entries(own?.fields ?? {}).filter(([path]) => isKept(path)),
  ]);
  return { data, fields, source: 'model' };
}

/** The properties in which the built-in reading stands against the model's. */
function standingOf(own: Extraction, given: JsonObject, judged: Fields, { lessons = [] }: ExtractRequest) {
  const taught = lessons.map(({ kind, path }) => ({ kind, name: propertyOf(path.replace('[*]', '')) }));
  const tallies = [own.fields, judged].map(tallyOf);
  return Object.keys(own.data).filter((name) => {
    const kinds = taught.filter((lesson) => lesson.name === name).map(({ kind }) => kind);
    if (isAbsent(own.data[name])) return kinds.includes('ignore');
    if (kinds.length > 0) return true;
    const [ours = NONE, theirs = NONE] = tallies.map((tally) => tally.get(name));
    return ours.doubted === 0 || isAbsent(given[name]) || ours.verified > theirs.verified;
  });
}

/** How many values of each property are verified, and how many are not. */
function tallyOf(fields: Fields) {
  const tally = new Map<string, typeof NONE>();
  for (const [path, { verified }] of Object.entries(fields)) {
    const name = propertyOf(path);
    const counts = tally.get(name) ?? { ...NONE };
    counts[verified ? 'verified' : 'doubted']++;
    tally.set(name, counts);
  }
  return tally;
}

/** An invented entry leaves its list, so what was taken out of a list is noted on the list itself. */
function notesOn(invented: Sifted['invented']): Fields {
  return Object.fromEntries(
    invented.map(({ path, value }) => {
      const inList = path.findIndex((segment) => typeof segment === 'number');
      const reason = `The model gave ${JSON.stringify(value)}, which is not on the document.`;
      return [formatPath(inList < 0 ? path : path.slice(0, inList)), { ...NOT_FOUND, reason }];
    }),
  );
}
