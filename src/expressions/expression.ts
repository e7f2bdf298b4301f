import type { Json, Path } from '../core/json.js';
import { compile } from './compile.js';
import { parseExpression } from './parser.js';
import { explain } from './problems.js';
import type { Evaluator, Scope } from './scope.js';
import { childrenOf, type Syntax } from './syntax.js';

export interface Reference {
  root: string;
  /** The members that follow the root, up to the first that is computed. */
  path: Path;
}

function referencesIn(syntax: Syntax, path: Path = []): Reference[] {
  if (syntax.type === 'root') return [{ root: syntax.name, path }];
  const key = syntax.type === 'member' && syntax.key.type === 'literal' ? syntax.key.value : undefined;
  if (syntax.type === 'member' && (typeof key === 'string' || typeof key === 'number')) {
    return referencesIn(syntax.object, [key, ...path]);
  }
  return childrenOf(syntax).flatMap((child) => referencesIn(child));
}

export class Expression {
  readonly source: string;
  readonly references: readonly Reference[];
  readonly #evaluate: Evaluator;

  /** A template has parsed its tokens already, to find where they end, and passes on the result. */
  constructor(source: string, parsed?: Syntax) {
    this.source = source;
    try {
      const syntax = parsed ?? parseExpression(source);
      this.references = referencesIn(syntax);
      this.#evaluate = compile(syntax);
    } catch (error) {
      throw explain(error, 'invalid_expression', source);
    }
  }

  /** Undefined means unresolved. */
  evaluate(scope: Scope): Json | undefined {
    try {
      return this.#evaluate(scope);
    } catch (error) {
      throw explain(error, 'expression_failed', this.source);
    }
  }

  /** False for `false`, `0`, `""`, null and unresolved. */
  holds(scope: Scope): boolean {
    return Boolean(this.evaluate(scope));
  }
}

/** Takes a bare expression, or exactly one `{{token}}`. */
export function compileExpression(source: string): Expression {
  return new Expression(source);
}
