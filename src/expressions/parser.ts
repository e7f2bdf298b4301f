import { LIMITS } from '../core/limits.js';
import { type Lexeme, Lexer } from './lexer.js';
import { Problem, shown } from './problems.js';
import { LITERAL_NAMES } from './scope.js';
import type { Arithmetic, Comparison, Logical, Syntax } from './syntax.js';

type Operator = Comparison | Arithmetic | Logical;

/** From the loosest to the tightest. */
const LEVELS: Operator[][] = [
  ['??'],
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const LEVEL_OF = new Map<string, number>(
  LEVELS.flatMap((level, index) => level.map((text) => [text, index] as const)),
);
const EQUALITY_LEVEL = 3;
const ADDITION_LEVEL = 5;

// A chain such as 1+1+1 nests the tree without nesting the parser, so it has a limit of its own.
const MOST_OPERATIONS = 1000;

/** For habits from other languages. */
const HINTS = new Map([
  ['=', 'To compare, write ==.'],
  ['===', 'Write ==.'],
  ['!==', 'Write !=.'],
  ['&', 'Write && for "and", or + to join text.'],
  ['and', 'Write &&.'],
  ['or', 'Write ||.'],
  ['?.', 'A plain dot already passes over what is missing.'],
  ['.0', 'Write [0].'],
  ['(', 'There are no functions. Write a filter, as in: total | round: 2.'],
  ['|', 'Put the filter and its input in parentheses.'],
  ['“', 'Use straight quotes.'],
  ['‘', 'Use straight quotes.'],
]);

class Parser {
  readonly #lexer: Lexer;
  #current: Lexeme;
  #depth = 0;
  #operations = 0;

  constructor(source: string, start: number) {
    this.#lexer = new Lexer(source, start);
    this.#current = this.#lexer.next();
  }

  get current(): Lexeme {
    return this.#current;
  }

  /** A filter takes everything to its left, and an operator after it goes on from its result. */
  pipeline(): Syntax {
    let input = this.#expression();
    while (this.#accept('|')) {
      const name = this.#name('the name of a filter');
      const args = this.#accept(':') ? this.#arguments(name) : [];
      input = this.#conditional(this.#operation({ type: 'filter', name, input, args }));
    }
    return input;
  }

  unexpected(expected: string): Problem {
    const { kind, text } = this.#current;
    if (kind === 'end') return new Problem(`It ends where ${expected} should follow.`);
    const hint = HINTS.has(text) ? ` ${HINTS.get(text)}` : '';
    return new Problem(`Expected ${expected}, but found ${shown(text)}.${hint}`);
  }

  #arguments(filter: string): Syntax[] {
    const args: Syntax[] = [];
    do {
      const sum = this.#binary(this.#unary(), ADDITION_LEVEL);
      // `x | default: 0 > 5` would quietly take `0 > 5` as the argument, which nobody means.
      if (this.#level() >= EQUALITY_LEVEL) {
        const example = `(… | ${filter}: …) ${this.#current.text} …`;
        throw new Problem(`A comparison next to a filter's argument needs parentheses, as in ${example}`);
      }
      args.push(this.#conditional(sum));
    } while (this.#accept(','));
    return args;
  }

  #expression(): Syntax {
    return this.#conditional(this.#unary());
  }

  #conditional(first: Syntax): Syntax {
    const test = this.#binary(first, 0);
    if (!this.#accept('?')) return test;
    return this.#nested(() => {
      const ifTrue = this.#expression();
      this.#expect(':');
      return { type: 'conditional', test, ifTrue, ifFalse: this.#expression() };
    });
  }

  #binary(first: Syntax, loosest: number): Syntax {
    let left = first;
    for (let level = this.#level(); level >= loosest; level = this.#level()) {
      const operator = this.#advance().text as Operator;
      const right = this.#binary(this.#unary(), level + 1);
      left = this.#operation({ type: 'binary', operator, left, right });
    }
    return left;
  }

  #unary(): Syntax {
    const operator = this.#current.text;
    if (operator !== '!' && operator !== '-') return this.#members(this.#primary());
    this.#advance();
    const operand = this.#nested(() => this.#unary());
    if (operator === '-' && operand.type === 'literal' && typeof operand.value === 'number') {
      return { type: 'literal', value: 0 - operand.value };
    }
    return { type: 'unary', operator, operand };
  }

  #members(first: Syntax): Syntax {
    let object = first;
    for (let key = this.#key(); key; key = this.#key()) {
      object = this.#operation({ type: 'member', object, key });
    }
    return object;
  }

  #key(): Syntax | undefined {
    if (this.#accept('.')) return { type: 'literal', value: this.#name('the name of a field') };
    return this.#accept('[') ? this.#enclosed(']') : undefined;
  }

  #primary(): Syntax {
    if (this.#accept('(')) return this.#enclosed(')');
    if (this.#accept('[')) return { type: 'list', items: this.#separated(']', () => this.#expression()) };
    if (this.#accept('{')) return { type: 'object', entries: this.#separated('}', () => this.#entry()) };
    const lexeme = this.#current;
    if (lexeme.kind === 'value') {
      this.#advance();
      return { type: 'literal', value: lexeme.value };
    }
    const name = this.#name('a value');
    if (!LITERAL_NAMES.includes(name)) return { type: 'root', name, start: lexeme.start };
    return { type: 'literal', value: name === 'null' ? null : name === 'true' };
  }

  #entry(): [string, Syntax] {
    const lexeme = this.#current;
    if (lexeme.kind !== 'name' && lexeme.kind !== 'value') throw this.unexpected('the name of a field');
    this.#advance();
    this.#expect(':');
    return [lexeme.kind === 'value' ? String(lexeme.value) : lexeme.text, this.#expression()];
  }

  #enclosed(closer: string): Syntax {
    const inner = this.#nested(() => this.pipeline());
    this.#expect(closer);
    return inner;
  }

  #separated<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (this.#current.text !== closer) {
      items.push(this.#nested(item));
      if (!this.#accept(',')) break;
    }
    this.#expect(closer);
    return items;
  }

  #nested<T>(parse: () => T): T {
    this.#depth += 1;
    if (this.#depth > LIMITS.nesting) {
      throw new Problem(`It nests deeper than ${LIMITS.nesting} levels. Split it over variables.`);
    }
    const parsed = parse();
    this.#depth -= 1;
    return parsed;
  }

  #operation(syntax: Syntax): Syntax {
    this.#operations += 1;
    if (this.#operations <= MOST_OPERATIONS) return syntax;
    throw new Problem('It has more than 1,000 operators, fields and filters. Split it over variables.');
  }

  #level(): number {
    return LEVEL_OF.get(this.#current.text) ?? -1;
  }

  #name(expected: string): string {
    if (this.#current.kind !== 'name') throw this.unexpected(expected);
    return this.#advance().text;
  }

  #expect(symbol: string): void {
    if (!this.#accept(symbol)) throw this.unexpected(`"${symbol}"`);
  }

  #accept(symbol: string): boolean {
    if (this.#current.text !== symbol) return false;
    this.#advance();
    return true;
  }

  #advance(): Lexeme {
    const passed = this.#current;
    this.#current = this.#lexer.next();
    return passed;
  }
}

/** Parses the token whose `{{` is at `start`. Only the grammar can tell which `}}` closes it. */
export function parseToken(source: string, start: number): { syntax: Syntax; end: number } {
  const parser = new Parser(source, start + 2);
  const syntax = parser.pipeline();
  if (!source.startsWith('}}', parser.current.start)) throw parser.unexpected('an operator or "}}"');
  return { syntax, end: parser.current.start + 2 };
}

/** Parses a bare expression, or exactly one token. */
export function parseExpression(source: string): Syntax {
  if (source.trimStart().startsWith('{{')) {
    const { syntax, end } = parseToken(source, source.indexOf('{{'));
    if (source.slice(end).trim() === '') return syntax;
    throw new Problem('Put all of it inside one pair of braces, or leave the braces out.');
  }
  const parser = new Parser(source, 0);
  const syntax = parser.pipeline();
  if (parser.current.kind !== 'end') throw parser.unexpected('an operator or the end');
  return syntax;
}
