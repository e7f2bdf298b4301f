import { SheafError } from '../../../../src/core/errors.js';
import { isObject, type Json, type JsonObject } from '../../../../src/core/json.js';
import { parsePath, valueAt } from '../../../../src/core/path.js';
import { compileTemplate, hasToken } from '../../../../src/expressions/template.js';
import type { Sample } from '../expressions/preview.js';

type Suggest = (config: JsonObject, sample: Sample) => string[];

const DEEPEST = 4;

/** The paths that lead to plain values. A list is entered, with `[*]`, only where a path may cover every item. */
function pathsIn(value: Json | undefined, intoLists = false, prefix = '', depth = 0): string[] {
  const own = prefix === '' ? [] : [prefix];
  if (depth === DEEPEST) return own;
  if (Array.isArray(value))
    return intoLists ? [...own, ...pathsIn(value[0], true, `${prefix}[*]`, depth + 1)] : own;
  if (!isObject(value)) return own;
  return Object.entries(value).flatMap(([key, child]) => {
    const step = /[.[\]]/.test(key) ? `["${key}"]` : `${prefix && '.'}${key}`;
    return pathsIn(child, intoLists, prefix + step, depth + 1);
  });
}

/** What a template gives on the sample. One that is left out stands for the node's input. */
function dataOf(source: Json | undefined, sample: Sample): Json | undefined {
  try {
    return source === undefined ? sample.root('payload') : compileTemplate(source).render(sample);
  } catch (error) {
    if (error instanceof SheafError) return undefined;
    throw error;
  }
}

const firstOf = (value: Json | undefined) => (Array.isArray(value) ? value[0] : value);

const inRecord =
  (key: string): Suggest =>
  (config, sample) =>
    pathsIn(firstOf(dataOf(config[key], sample)));

const anywhereIn: Suggest = ({ data }, sample) => pathsIn(dataOf(data, sample), true);

const inLine =
  (side: 'a' | 'b'): Suggest =>
  (config, sample) => {
    const source = valueAt(config, ['lines', side]) ?? 'lines';
    if (typeof source !== 'string' || hasToken(source)) return pathsIn(firstOf(dataOf(source, sample)));
    const path = parsePath(source.replaceAll('[*]', '[0]')) ?? [];
    return pathsIn(firstOf(valueAt(dataOf(config[side], sample), path)));
  };

const roles: Suggest = (config) => (Array.isArray(config.roles) ? config.roles.map(String) : []);

/** Those that every accounting system has. A service's own can be typed in. */
const entities: Suggest = () => [
  'vendor',
  'item',
  'account',
  'taxCode',
  'bill',
  'vendorCredit',
  'purchaseOrder',
];

const inData: Suggest = ({ data }, sample) => (data === undefined ? [] : pathsIn(dataOf(data, sample)));

/** What to offer in fields that are taken literally, by their place in a node's config. */
export const SUGGESTIONS: Record<string, Suggest | undefined> = {
  'validation.rules[].path': anywhereIn,
  'review.paths': anywhereIn,
  'review.editable': anywhereIn,
  'review.fields[].path': anywhereIn,
  'reconcile.fields[].a': inRecord('a'),
  'reconcile.fields[].b': inRecord('b'),
  'reconcile.lines.fields[].a': inLine('a'),
  'reconcile.lines.fields[].b': inLine('b'),
  'reconcile.lines.matchOn': inLine('a'),
  'reconcile.lines.matchOn.a': inLine('a'),
  'reconcile.lines.matchOn.b': inLine('b'),
  'reconcile.lines.describedBy': inLine('a'),
  'reconcile.lines.describedBy.a': inLine('a'),
  'reconcile.lines.describedBy.b': inLine('b'),
  'match.on[].a': inRecord('value'),
  'match.on[].b': inRecord('candidates'),
  'download.columns[]': inRecord('data'),
  'download.columns[].path': inRecord('data'),
  'transform.columns[]': inRecord('data'),
  'transform.columns[].path': inRecord('data'),
  'quickbooks.entity': entities,
  'quickbooks.unique': inData,
  'businessCentral.entity': entities,
  'businessCentral.unique': inData,
  'correlate.lead': roles,
  'correlate.many': roles,
  'schedule.timezone': () => [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])],
};
