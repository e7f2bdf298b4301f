import { isObject, type Json } from '../../../../src/core/json.js';
import { parsePath, valueAt } from '../../../../src/core/path.js';
import { FILTERS } from '../../../../src/expressions/filters/catalogue.js';
import type { Sample } from './preview.js';
import { brief } from './preview.js';

export interface Suggestion {
  label: string;
  detail?: string;
  info?: string;
  /** A name that cannot follow a dot is written in brackets, in the dot's place. */
  bracketed?: string;
}

const MEMBER = /([A-Za-z]\w*)((?:\.\w+|\[-?\d+\]|\["[^"]*"\])*)\.$/;

/** What could stand where the last word of `before` does. */
export function suggest(before: string, kind: 'template' | 'expression', sample: Sample): Suggestion[] {
  const opening = before.lastIndexOf('{{');
  if (kind === 'template' && opening <= before.lastIndexOf('}}')) return [];
  const lead = before.slice(opening < 0 ? 0 : opening + 2).replace(/\w*$/, '');
  if (/["']/.test(lead.replace(/"[^"]*"|'[^']*'/g, ''))) return [];
  if (/(?<!\|)\|\s*$/.test(lead)) {
    return [...FILTERS].map(([label, { usage, description }]) => ({
      label,
      detail: usage.slice(label.length),
      info: description,
    }));
  }
  if (!lead.endsWith('.')) return sample.roots.map((label) => ({ label }));
  const [, root = '', rest = ''] = MEMBER.exec(lead) ?? [];
  const value = valueAt(rootValue(root, sample), parsePath(rest.replace(/^\./, '')) ?? []);
  if (Array.isArray(value)) return [{ label: 'length' }, { label: '[0]', bracketed: '[0]' }];
  return Object.entries(isObject(value) ? value : {}).map(([label, child]) => ({
    label,
    detail: sample.isReal(root) ? brief(child, 32) : undefined,
    bracketed: /^[A-Za-z_]\w*$/.test(label) ? undefined : `[${JSON.stringify(label)}]`,
  }));
}

function rootValue(root: string, sample: Sample): Json | undefined {
  const value = sample.root(root);
  return root === 'payload' && sample.loop ? { ...(isObject(value) ? value : {}), ...sample.loop } : value;
}
