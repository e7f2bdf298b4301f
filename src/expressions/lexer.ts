import { plainNumber } from '../core/decimal.js';
import { Problem, shown } from './problems.js';

export type Lexeme = { text: string; start: number; end: number } & (
  | { kind: 'name' | 'symbol' | 'end' }
  | { kind: 'value'; value: string | number }
);

const LONGEST_EXPRESSION = 10_000;

const SPACE = /\s*/y;
const NAME = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/uy;
const NUMBER = /(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?/iy;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy;
// Any other character is a symbol too, so that the parser can say what it expected in its place.
const SYMBOL = /[=!]==?|[<>]=|&&|\|\||\?\?|\?\.(?!\d)|./suy;

// Every other backslash stays, so that a pattern such as "\d+" needs no doubling.
const ESCAPE = /\\(u[\da-fA-F]{4}|[nrt"'\\])/g;
const CONTROL_CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function stringValue(quoted: string): string {
  return quoted.slice(1, -1).replace(ESCAPE, (_, escaped: string) => {
    if (escaped.length > 1) return String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return CONTROL_CHARACTERS[escaped] ?? escaped;
  });
}

function numberValue(text: string): number {
  const value = /e/i.test(text) ? Number(text) : plainNumber(`0${text}`);
  if (value !== undefined && Number.isFinite(value)) return value;
  throw new Problem(
    `${shown(text)} has more digits than a number can hold. If it is an id, put it in quotes.`,
  );
}

/** Reads on demand, because in a template the text after the closing braces is not an expression. */
export class Lexer {
  readonly #text: string;
  readonly #offset: number;
  readonly #isCutShort: boolean;
  #at = 0;

  constructor(source: string, start: number) {
    this.#text = source.slice(start, start + LONGEST_EXPRESSION);
    this.#offset = start;
    this.#isCutShort = source.length > start + LONGEST_EXPRESSION;
  }

  next(): Lexeme {
    this.#take(SPACE);
    const start = this.#offset + this.#at;
    const lexeme = this.#read();
    const isUnclosed = lexeme.kind === 'symbol' && `"'`.includes(lexeme.text);
    if (this.#isCutShort && (isUnclosed || this.#at === this.#text.length)) {
      throw new Problem(
        'It does not end within 10,000 characters. Close its quotes, or split it over variables.',
      );
    }
    if (isUnclosed) throw new Problem(`Text that begins with ${lexeme.text} has no closing ${lexeme.text}.`);
    return { ...lexeme, start, end: start + lexeme.text.length };
  }

  #read() {
    const name = this.#take(NAME);
    if (name) return { kind: 'name', text: name } as const;
    const number = this.#take(NUMBER);
    if (number) return { kind: 'value', text: number, value: numberValue(number) } as const;
    const quoted = this.#take(STRING);
    if (quoted) return { kind: 'value', text: quoted, value: stringValue(quoted) } as const;
    const symbol = this.#take(SYMBOL);
    return { kind: symbol ? 'symbol' : 'end', text: symbol } as const;
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#text)?.[0] ?? '';
    this.#at += text.length;
    return text;
  }
}
