import type { Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { means } from '../text/lexicon.js';
import { COLUMNS } from '../vocabulary/lexicons.js';

const BRACKETED = /(?<=^\[)[^\s\]]+(?=\])/;
const AFTER_LABEL = /(?<=^\.? ?[:#.] ?)[\p{L}\d][\p{L}\d_./-]*/u;
const ALONE = /^(?=.*\d)[A-Z\d][A-Z\d_./-]*(?: [\d.-]+)*$/;

/** An item's code that has no column: in brackets, after a label, or stacked with the text as its heading is. */
export function codeIn(description: Span[], heading: string): Span | undefined {
  const isStacked = description.length > 1 && COLUMNS.inText(heading).some((match) => means(match, 'sku'));
  const labelled = description.flatMap((span) => {
    const label = COLUMNS.in(span).find((hit) => means(hit, 'sku'));
    return label ? partOf({ ...span, start: label.end }, AFTER_LABEL) : [];
  });
  const stacked = isStacked ? description.flatMap((span) => partOf(span, ALONE)) : [];
  return [...description.slice(0, 1).flatMap((span) => partOf(span, BRACKETED)), ...stacked, ...labelled][0];
}

function partOf(span: Span, pattern: RegExp): Span[] {
  const match = pattern.exec(textOf(span));
  const start = span.start + (match?.index ?? 0);
  return match ? [{ line: span.line, start, end: start + match[0].length }] : [];
}
