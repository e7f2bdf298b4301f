import { SheafError } from '../core/errors.js';
import {
  isObject,
  type Json,
  type JsonObject,
  kindOf,
  nestsDeeperThan,
  type Path,
  setOwn,
} from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import type { Expression, Reference } from './expression.js';
import { excerpt, explain } from './problems.js';
import type { Scope } from './scope.js';
import { checkSize, limited, limitedText } from './size.js';
import { type Piece, piecesOf } from './tokens.js';
import { textOf, type Value } from './values.js';

export { textOf };

/** A token that did not resolve. */
export interface Gap {
  /** Where its string is in the template. */
  path: Path;
  /** As written, with its braces. */
  token: string;
  /** The token was the entire string. */
  whole: boolean;
}

export type Part = { literal: string } | { token: string; value: Json | undefined; lastFilter?: string };

type Renderer = (scope: Scope, gaps: Gap[] | undefined) => Json;
type TokenWriter = (value: Value, token: string, atStart: boolean) => string;

export function hasToken(text: string): boolean {
  return text.includes('{{');
}

function joinPieces(pieces: readonly Piece[], scope: Scope, write: TokenWriter): string {
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    else text += write(piece.expression.evaluate(scope), piece.expression.source, piece === pieces[0]);
    checkSize(text.length);
  }
  return limitedText(text);
}

function stringRenderer(pieces: readonly Piece[], path: Path): Renderer {
  const [only = ''] = pieces;
  if (pieces.length > 1) {
    return (scope, gaps) =>
      joinPieces(pieces, scope, (value, token) => {
        if (value === undefined) gaps?.push({ path, token, whole: false });
        return textOf(value);
      });
  }
  if (typeof only === 'string') return () => only;
  return (scope, gaps) => {
    const value = only.expression.evaluate(scope);
    if (value !== undefined) return value;
    gaps?.push({ path, token: only.expression.source, whole: true });
    return '';
  };
}

/** Why the value cannot identify anything, if it cannot. */
function identityFault(value: Value): string | undefined {
  if (value === undefined) return 'did not resolve';
  if (typeof value === 'object') return `is ${kindOf(value)}`;
  return typeof value === 'string' && value.trim() === '' ? 'is empty' : undefined;
}

/** The text of one token in a key, an id, a recipient or a URL's path. `po-{{x}}` must never become `po-`. */
export function identityText(value: Value, token: string, field: string): string {
  const fault = identityFault(value);
  if (fault === undefined) return textOf(value);
  const reason = `The field "${field}" needs text or a number, but ${excerpt(token)} ${fault}.`;
  throw new SheafError('missing_identity', `${reason} Check the reference, or give a fallback with ??.`);
}

/** Any JSON, whose strings at any depth may hold tokens. An object's keys are never templates. */
export class Template {
  readonly source: Json;
  readonly references: readonly Reference[];
  /** It has no tokens. */
  readonly constant: boolean;
  readonly #expressions: Expression[] = [];
  readonly #render: Renderer;
  /** Only when the source is a string. */
  #pieces: readonly Piece[] | undefined;

  constructor(source: Json) {
    if (nestsDeeperThan(source, LIMITS.nesting)) {
      const message = `The template nests deeper than ${LIMITS.nesting} levels. Make it flatter.`;
      throw new SheafError('invalid_expression', message);
    }
    this.source = source;
    this.#render = this.#compile(source, []);
    this.references = this.#expressions.flatMap((expression) => expression.references);
    this.constant = this.#expressions.length === 0;
  }

  /** The template's own lists and objects are new each time. What a token gives is the scope's, not a copy. */
  render(scope: Scope, gaps?: Gap[]): Json {
    try {
      const rendered = this.#render(scope, gaps);
      // One token cannot repeat anything, and is spared the walk through a large value.
      return this.#expressions.length > 1 ? limited(rendered) : rendered;
    } catch (error) {
      throw this.#explain(error);
    }
  }

  /** `escapeToken` sees only what tokens give. A list or object has no literal text, so it sees all of that. */
  renderText(scope: Scope, escapeToken?: (text: string, atStart: boolean) => string): string {
    if (!escapeToken) return textOf(this.render(scope));
    if (!this.#pieces) return escapeToken(textOf(this.render(scope)), false);
    return this.#join(this.#pieces, scope, (value, _token, atStart) => escapeToken(textOf(value), atStart));
  }

  /** Fails on a token, or a result, that is missing, blank, a list or an object. Trims nothing. */
  renderIdentity(scope: Scope, field: string): string {
    const write: TokenWriter = (value, token) => identityText(value, token, field);
    const result = this.#pieces ? this.#join(this.#pieces, scope, write) : this.source;
    const fault = identityFault(result);
    if (fault === undefined) return textOf(result);
    throw new SheafError(
      'missing_identity',
      `The field "${field}" ${fault}. Give it text, a number or a reference.`,
    );
  }

  /** For a caller that treats tokens by their place in the text, such as a URL's path and query. */
  parts(scope: Scope): Part[] {
    const pieces = this.#pieces ?? [this.renderText(scope)];
    return pieces.map((piece) => {
      if (typeof piece === 'string') return { literal: piece };
      const part = { token: piece.expression.source, value: piece.expression.evaluate(scope) };
      return piece.lastFilter ? { ...part, lastFilter: piece.lastFilter } : part;
    });
  }

  #compile(source: Json, path: Path): Renderer {
    if (typeof source === 'string') return this.#compileString(source, path);
    if (Array.isArray(source)) {
      const items = source.map((item, index) => this.#compile(item, [...path, index]));
      return (scope, gaps) => items.map((item) => item(scope, gaps));
    }
    if (!isObject(source)) return () => source;
    const fields = Object.entries(source).map(([key, value]) => ({
      key,
      render: this.#compile(value, [...path, key]),
    }));
    return (scope, gaps) => {
      const object: JsonObject = {};
      for (const { key, render } of fields) setOwn(object, key, render(scope, gaps));
      return object;
    };
  }

  #compileString(source: string, path: Path): Renderer {
    const pieces = piecesOf(source);
    if (path.length === 0) this.#pieces = pieces;
    for (const piece of pieces) {
      if (typeof piece !== 'string') this.#expressions.push(piece.expression);
    }
    return stringRenderer(pieces, path);
  }

  #join(pieces: readonly Piece[], scope: Scope, write: TokenWriter): string {
    try {
      return joinPieces(pieces, scope, write);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #explain(error: unknown): unknown {
    return explain(error, 'expression_failed', textOf(this.source));
  }
}

export function compileTemplate(source: Json): Template {
  return new Template(source);
}
