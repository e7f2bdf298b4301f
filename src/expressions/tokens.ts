import { Expression } from './expression.js';
import { parseToken } from './parser.js';
import { explain, Problem } from './problems.js';

export interface Token {
  expression: Expression;
  /** The filter that it ends in. After `urlencode` or `json`, escaping the value would do so twice. */
  lastFilter: string | undefined;
}

/** Literal text, or a token. */
export type Piece = string | Token;

function parseTokenAt(text: string, start: number): ReturnType<typeof parseToken> {
  const closing = text.indexOf('}}', start);
  try {
    if (closing === -1)
      throw new Problem('It has no closing }}. To write the braces themselves, use {{ "{{" }}.');
    return parseToken(text, start);
  } catch (error) {
    throw explain(error, 'invalid_expression', text.slice(start, closing === -1 ? undefined : closing + 2));
  }
}

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (let start = text.indexOf('{{'); start !== -1; start = text.indexOf('{{', at)) {
    if (start > at) pieces.push(text.slice(at, start));
    const { syntax, end } = parseTokenAt(text, start);
    const lastFilter = syntax.type === 'filter' ? syntax.name : undefined;
    pieces.push({ expression: new Expression(text.slice(start, end), syntax), lastFilter });
    at = end;
  }
  if (at < text.length) pieces.push(text.slice(at));
  return pieces;
}
