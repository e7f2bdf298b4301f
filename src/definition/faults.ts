import type { z } from 'zod';
import { type Json, kindOf, type Path } from '../core/json.js';
import { valueAt } from '../core/path.js';
import { didYouMean } from '../core/suggest.js';
import type { ConfigFault } from './descriptor.js';
import { keysAt } from './schema-walk.js';

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** Puts what Zod found into a user's words. */
export function faultsOf(error: z.ZodError, schema: z.ZodType, value: Json): ConfigFault[] {
  return error.issues.flatMap((issue) => translate(issue, [], schema, value));
}

function translate(issue: Issue, base: Path, schema: z.ZodType, root: Json): ConfigFault[] {
  const path = [...base, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(schema, root, path);
    return issue.keys.map((key) => ({ path: [...path, key], message: unknownKey(key, known) }));
  }
  const value = valueAt(root, path);
  const nearest = issue.code === 'invalid_union' ? nearestBranch(issue.errors) : undefined;
  if (nearest) return nearest.flatMap((inner) => translate(inner, path, schema, root));
  return [{ path, message: describe(issue, value) }];
}

function unknownKey(key: string, known: string[]): string {
  const fallback = known.length > 0 ? ` The keys here are: ${known.join(', ')}.` : '';
  return `is not a known key.${didYouMean(key, known) || fallback}`;
}

/** The branch of a union that at least had the right type and the fewest complaints. */
function nearestBranch(branches: Issue[][]): Issue[] | undefined {
  const isWrongType = (issue: Issue) => issue.path.length === 0 && issue.code === 'invalid_type';
  return branches.filter((issues) => !issues.some(isWrongType)).toSorted((a, b) => a.length - b.length)[0];
}

function describe(issue: Issue, value: Json | undefined): string {
  const choices = choicesOf(issue);
  if (choices) return notAmong(choices, value);
  if (value === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${shown(value)}`;
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array')
        return tooShort(Number(issue.minimum), issue.origin);
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum.toLocaleString('en')}`;
    case 'too_big':
      return `must be at most ${issue.maximum.toLocaleString('en')}${unitOf(issue.origin)}`;
    default:
      return issue.message;
  }
}

function notAmong(choices: string[], value: Json | undefined): string {
  const list = choices.length === 1 ? choices[0] : `one of: ${choices.join(', ')}`;
  if (value === undefined) return `is required, and must be ${list}`;
  const isQuoted = typeof value === 'string' && choices.includes(value);
  const hint = isQuoted ? ' Take off the quotes.' : didYouMean(String(value), choices);
  return `must be ${list}, not ${JSON.stringify(value)}.${hint}`;
}

function choicesOf(issue: Issue): string[] | undefined {
  if (issue.code === 'invalid_value') return issue.values.map(String);
  const options = issue.code === 'invalid_union' && 'options' in issue ? issue.options : undefined;
  return options?.filter((option) => option !== undefined).map(String);
}

function shown(value: Json): string {
  return typeof value === 'number' ? String(value) : kindOf(value);
}

function tooShort(minimum: number, origin: string): string {
  return minimum === 1 ? 'must not be empty' : `must be at least ${minimum}${unitOf(origin)}`;
}

function unitOf(origin: string): string {
  if (origin === 'string') return ' characters long';
  return origin === 'array' ? ' items long' : '';
}
