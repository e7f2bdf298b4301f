import { SheafError } from '../core/errors.js';
import { type Json, kindOf } from '../core/json.js';

const LONGEST_QUOTE = 200;
const LONGEST_VALUE = 60;

/** Thrown from deep inside, where the expression's text is not at hand. `explain` adds it on the way out. */
export class Problem extends Error {}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function excerpt(source: string): string {
  return shorten(source, LONGEST_QUOTE);
}

/** A value as a message shows it. */
export function shown(value: Json | undefined): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value, LONGEST_VALUE));
  return typeof value === 'object' || value === undefined ? kindOf(value) : String(value);
}

/** The error for the user. One that is not about the expression, such as the scope's own, is left as it is. */
export function explain(
  error: unknown,
  code: 'invalid_expression' | 'expression_failed',
  source: string,
): unknown {
  const isOurs =
    error instanceof Problem || (error instanceof SheafError && error.code === 'arithmetic_failed');
  if (!isOurs) return error;
  const verdict = code === 'invalid_expression' ? 'is not valid' : 'failed';
  return new SheafError(code, `The expression ${excerpt(source)} ${verdict}. ${error.message}`);
}
