import { isObject, type Json, type JsonObject, ownValue, type Path, sameJson } from '../../core/json.js';
import { formatPath, valueAt } from '../../core/path.js';
import { evidenceOf, Finding, type Findings, type Found, NOT_FOUND } from '../findings.js';
import { withPlaces } from '../locate.js';
import type { Extraction, FieldEvidence } from '../request.js';
import type { Locator } from '../text/locator.js';
import type { PrintedNumber } from '../text/numbers.js';
import { agreeingGroups, amountsIn, linesAddUp } from './sums.js';

type Fields = Extraction['fields'];

const NO_BILLS = ['statement', 'reminder', 'other'];
const UNCONFIRMED = 'It is on the page, but nothing confirms that it is this field.';

/**
 * Evidence for values that a language model gave. One is verified if the built-in reader verifies the same value,
 * or if it is on the page and the sums bear it out. A checksum adds nothing: the built-in reader tests every IBAN,
 * so one that it did not verify may well be the buyer's.
 */
export function verify(locator: Locator, own: Extraction | undefined, data: JsonObject): Fields {
  const leaves = leavesOf(withPlaces(findingsIn(data) as Findings, locator), []);
  const printed = new Set(
    leaves.filter(([, found]) => hasPrintedSign(found)).map(([path]) => formatPath(path)),
  );
  const confirmed = new Set(
    (isNoBill(data, own) ? [] : agreeingGroups(data))
      .filter((paths) => paths.every((path) => printed.has(path)))
      .flat(),
  );
  const entries = leaves.map(([path, found]) => {
    const name = formatPath(path);
    return [
      name,
      found ? judge(found, confirmed.has(name), valueAt(own?.data, path), own?.fields[name]) : NOT_FOUND,
    ];
  });
  return withGapsNoted(Object.fromEntries(entries), data, own?.data ?? {});
}

/** A reminder's or a quotation's sums add up too. The built-in reader's "other" counts only if a title says so. */
function isNoBill(data: JsonObject, own: Extraction | undefined): boolean {
  const titled = own?.fields.documentType?.page ? own.data.documentType : undefined;
  return [data.documentType, titled].some((kind) => NO_BILLS.includes(String(kind)));
}

/** Sums hold just as well with every sign turned round, and that would make an invoice a credit. */
function hasPrintedSign(found: Finding | undefined): boolean {
  return found !== undefined && (found.spans[0] as PrintedNumber | undefined)?.value === found.value;
}

const spaced = (value: Json | undefined) => (typeof value === 'string' ? value.replace(/\s+/g, ' ') : value);

function judge(
  found: Finding,
  isConfirmed: boolean,
  read: Json | undefined,
  evidence: FieldEvidence | undefined,
): FieldEvidence {
  const agrees = sameJson(spaced(read), spaced(found.value));
  if (evidence && agrees && (evidence.verified || !isConfirmed)) return evidence;
  if (found.spans.length === 0)
    return evidenceOf(new Finding(found.value, [], 'It was not found on the page.', 0.2));
  if (evidence?.verified || (!isConfirmed && read !== undefined && read !== null))
    return evidenceOf(found.doubted(`The built-in reader found ${JSON.stringify(read)} instead.`));
  return evidenceOf(found.doubted(isConfirmed ? undefined : UNCONFIRMED));
}

/** A model may leave a row out and get every other one right. */
function withGapsNoted(fields: Fields, data: JsonObject, read: JsonObject): Fields {
  const addsUp = linesAddUp(data);
  for (const [name, list] of Object.entries(data)) {
    const other = ownValue(read, name);
    if (!Array.isArray(list) || !Array.isArray(other) || (name === 'lines' && addsUp)) continue;
    const reason = `The model gave ${list.length} of these, and the built-in reader found ${other.length}.`;
    if (list.length < other.length) fields[formatPath([name])] = { ...NOT_FOUND, reason };
  }
  const amounts = amountsIn(data.lines);
  if (addsUp || amounts.join() === amountsIn(read.lines).join()) return fields;
  const doubt = {
    verified: false,
    confidence: 0.6,
    reason: 'The lines do not add up to the subtotal or the total.',
  };
  for (const path of amounts.map((_, at) => `lines[${at}].amount`))
    if (fields[path]?.verified) fields[path] = { ...fields[path], ...doubt };
  return fields;
}

function findingsIn(value: Json): Found {
  if (value === null || (Array.isArray(value) && value.length === 0)) return undefined;
  if (Array.isArray(value)) return value.map(findingsIn);
  if (!isObject(value)) return new Finding(value, [], undefined);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, findingsIn(member)]));
}

function leavesOf(found: Found, path: Path): [Path, Finding | undefined][] {
  if (found instanceof Finding) return [[path, found]];
  if (!found) return path.some((segment) => typeof segment === 'number') ? [] : [[path, undefined]];
  const members = Array.isArray(found) ? [...found.entries()] : Object.entries(found);
  return members.flatMap(([key, member]) => leavesOf(member, [...path, key]));
}
