import { expect } from 'vitest';
import { type Json, type JsonObject, ownValue } from '../../src/core/json.js';
import { compileExpression } from '../../src/expressions/expression.js';
import type { Scope } from '../../src/expressions/scope.js';

function freeze(value: Json): void {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const child of Object.values(value)) freeze(child);
}

/** The roots are frozen, so any test also fails if an expression changes the data that it reads. */
export function scopeOf(roots: JsonObject, loop?: Scope['loop']): Scope {
  freeze(roots);
  return { root: (name) => ownValue(roots, name), loop };
}

export function evaluate(source: string, roots: JsonObject = {}): Json | undefined {
  return compileExpression(source).evaluate(scopeOf(roots));
}

/** Matches a `SheafError` in `toThrow`. */
export function failure(code: string, words: string): Error {
  return expect.objectContaining({ name: 'SheafError', code, message: expect.stringContaining(words) });
}
