import { distance } from 'fastest-levenshtein';
import type { Span } from '../../documents/layout/model.js';

/** A wording found in a text, with everything that it can mean. */
export interface Match<Kind extends string> {
  kinds: readonly Kind[];
  start: number;
  end: number;
}
export type Hit<Kind extends string> = Match<Kind> & Span;

interface Token {
  key: string;
  start: number;
  end: number;
}

const TOKEN = /\p{L}[\p{L}\p{M}]*|\d+|[#%№]/gu;
const ASCII = /^[ -~]*$/;
const MOST_TOKENS = 7;
const SHORTEST_MISREAD = 5;
/** Of a compound. Anything shorter is a prefix, which changes the meaning. */
const SHORTEST_HEAD = 4;
const LOOK_ALIKES: Record<string, string> = { '0': 'o', '1': 'l', '5': 's' };

export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.normalize('NFKD').toLowerCase().replace(/\p{M}/gu, '').replaceAll('ß', 'ss');
}

/** Letters and digits only, for comparing texts however they are spaced and punctuated. */
export const keyOf = (text: string): string => fold(text).replace(/[^\p{L}\d]/gu, '');

function tokensOf(text: string, offset: number): Token[] {
  const tokens: Token[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    tokens.push({ key: fold(token), start: offset + index, end: offset + index + token.length });
  }
  return tokens;
}

/** Finds known wordings in text, the longest first. */
export class Lexicon<Kind extends string> {
  readonly #kinds = new Map<string, Kind[]>();
  readonly #beginnings = new Set<string>();
  readonly #words = new Set<string>();
  readonly #endings: string[] = [];

  add(wording: string, kind: Kind): void {
    const keys = tokensOf(wording, 0).map((token) => token.key);
    const key = keys.join('');
    if (key === '') return;
    if (wording.includes('*')) this.#endings.push(key);
    const kinds = this.#kinds.get(key) ?? [];
    if (!kinds.includes(kind)) this.#kinds.set(key, [...kinds, kind]);
    for (let head = key; head !== '' && !this.#beginnings.has(head); head = head.slice(0, -1))
      this.#beginnings.add(head);
    for (const word of keys) if (word.length >= SHORTEST_MISREAD) this.#words.add(word);
  }

  inText(text: string): Match<Kind>[] {
    return this.#matches(tokensOf(text, 0));
  }

  /** In text that OCR read, a word may be one letter off. */
  in(span: Span): Hit<Kind>[] {
    const { line } = span;
    const text = line.text.slice(span.start, span.end);
    const isScanned = line.page.source === 'ocr';
    const tokens = tokensOf(isScanned ? withoutLookAlikes(text) : text, span.start);
    const matches = this.#matches(isScanned ? tokens.map((token) => this.#corrected(token)) : tokens);
    return matches.map(({ kinds, start, end }) => ({ kinds, start, end, line }));
  }

  #matches(tokens: Token[]): Match<Kind>[] {
    const matches: Match<Kind>[] = [];
    for (let at = 0; at < tokens.length; ) {
      const { kinds, count } = this.#longestAt(tokens, at);
      if (kinds)
        matches.push({
          kinds,
          start: (tokens[at] as Token).start,
          end: (tokens[at + count - 1] as Token).end,
        });
      at += count;
    }
    return matches;
  }

  #longestAt(tokens: Token[], at: number): { kinds?: Kind[]; count: number } {
    let longest: { kinds?: Kind[]; count: number } = { count: 1 };
    let key = '';
    // Letter-spaced titles come as one token for each letter.
    const most = tokens[at]?.key.length === 1 ? 3 * MOST_TOKENS : MOST_TOKENS;
    for (let count = 1; count <= most && at + count <= tokens.length; count++) {
      key += (tokens[at + count - 1] as Token).key;
      if (!this.#beginnings.has(key)) break;
      const kinds = this.#kinds.get(key);
      if (kinds) longest = { kinds, count };
    }
    return longest.kinds ? longest : this.#compound(tokens[at] as Token);
  }

  #compound({ key }: Token): { kinds?: Kind[]; count: number } {
    const ending = this.#endings.find(
      (each) => key.length >= each.length + SHORTEST_HEAD && key.endsWith(each),
    );
    const kinds = ending && this.#kinds.get(ending);
    return kinds ? { kinds, count: 1 } : { count: 1 };
  }

  #corrected(token: Token): Token {
    const { key } = token;
    if (key.length < SHORTEST_MISREAD || this.#beginnings.has(key) || this.#words.has(key)) return token;
    for (const word of this.#words) {
      const isNear = Math.abs(word.length - key.length) <= (key.length > SHORTEST_MISREAD + 1 ? 1 : 0);
      if (isNear && distance(word, key) === 1) return { ...token, key: word };
    }
    return token;
  }
}

function withoutLookAlikes(text: string): string {
  return text.replace(/(?<=\p{L})[015](?=\p{L}{2})/gu, (digit) => LOOK_ALIKES[digit] ?? digit);
}

export const means = <Kind extends string>(match: Match<Kind>, ...kinds: Kind[]): boolean =>
  kinds.some((kind) => match.kinds.includes(kind));
