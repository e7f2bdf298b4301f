import { add } from '../core/decimal.js';
import { isObject, type Json, type JsonObject, type Path, sameJson } from '../core/json.js';
import { formatPath, valueAt } from '../core/path.js';
import { isValidIban } from './fields/checksums.js';
import { evidenceOf, Finding, type Findings, type Found, NOT_FOUND } from './findings.js';
import { multipliesOut } from './items/columns.js';
import { withPlaces } from './locate.js';
import type { Extraction, FieldEvidence } from './request.js';
import { keyOf } from './text/lexicon.js';
import type { Locator } from './text/locator.js';

const UNCONFIRMED = 'It is on the page, but nothing confirms that it is this field.';

/**
 * Evidence for values that a language model gave. One is verified if the built-in reader verifies the same value,
 * or if it is on the page and a sum or a checksum bears it out.
 */
export function verify(
  locator: Locator,
  own: Extraction | undefined,
  data: JsonObject,
): Record<string, FieldEvidence> {
  const placed = withPlaces(findingsIn(data) as Findings, locator);
  const leaves = leavesOf(placed, []);
  const printed = new Set(
    leaves.filter(([, found]) => found?.spans.length).map(([path]) => formatPath(path)),
  );
  const confirmed = new Set(
    agreeingGroups(data)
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
  return Object.fromEntries(entries);
}

function judge(
  found: Finding,
  isConfirmed: boolean,
  read: Json | undefined,
  evidence: FieldEvidence | undefined,
): FieldEvidence {
  const agrees =
    typeof read === 'string' && typeof found.value === 'string'
      ? keyOf(read) === keyOf(found.value)
      : sameJson(read, found.value);
  if (evidence && agrees && (evidence.verified || !isConfirmed)) return evidence;
  if (found.spans.length === 0)
    return evidenceOf(new Finding(found.value, [], 'It was not found on the page.', 0.2));
  if (evidence?.verified || (!isConfirmed && read !== undefined && read !== null))
    return evidenceOf(found.doubted(`The built-in reader found ${JSON.stringify(read)} instead.`));
  return evidenceOf(found.doubted(isConfirmed ? undefined : UNCONFIRMED));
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

const objectsIn = (value: Json | undefined) =>
  Array.isArray(value) ? value.map((each) => (isObject(each) ? each : {})) : [];
const numberIn = (object: JsonObject, name: string) =>
  typeof object[name] === 'number' ? object[name] : Number.NaN;

/** The paths of values that bear each other out. */
function agreeingGroups(data: JsonObject): string[][] {
  const [subtotal, tax, total] = ['subtotal', 'tax', 'total'].map((name) => numberIn(data, name)) as [
    number,
    number,
    number,
  ];
  const lines = objectsIn(data.lines);
  const amounts = lines.map((line) => numberIn(line, 'amount'));
  const sum = amounts.every(Number.isFinite) ? amounts.reduce(add, 0) : Number.NaN;
  const amountPaths = lines.map((_, at) => `lines[${at}].amount`);
  const checks: [holds: boolean, paths: string[]][] = [
    [
      Math.abs(tax) < Math.abs(subtotal) && tax !== 0 && Math.abs(subtotal + tax - total) < 0.005,
      ['subtotal', 'tax', 'total'],
    ],
    [lines.length > 1 && [subtotal, total].includes(sum), amountPaths],
    ...lines.map((line, at): [boolean, string[]] => {
      const names = ['quantity', 'unitPrice', 'amount'];
      const [quantity, price, amount] = names.map((name) => numberIn(line, name)) as [number, number, number];
      return [multipliesOut(quantity, price, amount), names.map((name) => `lines[${at}].${name}`)];
    }),
    ...objectsIn(data.bankAccounts).map(({ iban }, at): [boolean, string[]] => [
      isValidIban(keyOf(String(iban)).toUpperCase()),
      [`bankAccounts[${at}].iban`],
    ]),
  ];
  return checks.filter(([holds]) => holds).map(([, paths]) => paths);
}
