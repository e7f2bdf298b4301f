import type { Json } from '../../core/json.js';
import type { Line, Span } from '../../documents/layout/model.js';
import type { DocumentText } from './document.js';
import { fold, keyOf } from './lexicon.js';

/** One place where a value is printed. Text that wraps has a span on each of its lines. */
export type Occurrence = Span[];

const MOST_OCCURRENCES = 30;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

/** Finds where a value is printed, however the page spells it: 1234.5 as `1.234,50`, a date in any order. */
export class Locator {
  readonly #printed = new Map<number | string, Span[]>();
  /** All letters and digits in one string, with the span of the token that begins and ends at each offset. */
  readonly #keys: string;
  readonly #tokens: Span[] = [];
  readonly #starts = new Map<number, number>();
  readonly #ends = new Map<number, number>();
  readonly #offsets = new Map<Line, number>();

  constructor(text: DocumentText) {
    let keys = '';
    for (const line of text.lines) {
      this.#offsets.set(line, keys.length);
      for (const { 0: token, index } of line.text.matchAll(/[\p{L}\p{M}]+|\d+/gu)) {
        this.#starts.set(keys.length, this.#tokens.length);
        keys += fold(token);
        this.#ends.set(keys.length, this.#tokens.length);
        this.#tokens.push({ line, start: index, end: index + token.length });
      }
      for (const number of text.on(line).numbers) this.#note(Math.abs(number.value), number);
      for (const date of text.on(line).dates)
        for (const iso of new Set([date.dmy, date.mdy])) this.#note(iso, date);
    }
    this.#keys = keys;
  }

  #note(value: number | string, span: Span): void {
    const spans = this.#printed.get(value);
    if (spans) spans.push(span);
    else this.#printed.set(value, [span]);
  }

  /** Signs do not count, because discounts and credits are printed with or without them. */
  find(value: Json, from?: Line): Occurrence[] {
    const offset = (from && this.#offsets.get(from)) ?? 0;
    if (typeof value === 'string' && !ISO_DATE.test(value))
      return this.#findText(keyOf(value), offset, from ? 1 : MOST_OCCURRENCES);
    if (typeof value !== 'number' && typeof value !== 'string') return [];
    const spans = this.#printed.get(typeof value === 'number' ? Math.abs(value) : value) ?? [];
    const first = this.#firstFrom(spans, offset);
    return spans.slice(first, first + MOST_OCCURRENCES).map((span) => [span]);
  }

  #firstFrom(spans: Span[], offset: number): number {
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#offsets.get((spans[middle] as Span).line) ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #findText(key: string, offset: number, most: number): Occurrence[] {
    const found: Occurrence[] = [];
    if (key === '') return found;
    for (let at = this.#keys.indexOf(key, offset); at >= 0; at = this.#keys.indexOf(key, at + 1)) {
      const [first, last] = [this.#starts.get(at), this.#ends.get(at + key.length)];
      if (first !== undefined && last !== undefined) found.push(joined(this.#tokens.slice(first, last + 1)));
      // Looking for one more would read on to the end of a long document.
      if (found.length >= most) break;
    }
    return found;
  }
}

function joined(tokens: Span[]): Span[] {
  const spans: Span[] = [];
  for (const token of tokens) {
    const last = spans.at(-1);
    if (last?.line === token.line) last.end = token.end;
    else spans.push({ ...token });
  }
  return spans;
}
