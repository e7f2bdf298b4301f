import type { Line, Span } from '../../documents/layout/model.js';
import { overlaps, textOf, wordsOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';

export interface Candidate {
  value: string;
  span: Span;
  /** About 10 for a value beside a label that can mean nothing else, and about 3 for a bare guess. */
  score: number;
  doubt?: string | undefined;
}

/** From this score on, the label alone says what the value is. */
const CLEARLY_LABELLED = 7;
const CLEAR_LEAD = 2;
const REPEAT_BONUS = 0.5;
const SURE_READING = 0.95;

/** Takes the best candidate, and doubts it unless it is clearly labelled, unrivalled and surely read. */
export function choose(candidates: readonly Candidate[]): Finding<string> | undefined {
  const groups = new Map<string, Candidate[]>();
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score)) {
    const group = groups.get(keyOf(candidate.value)) ?? [];
    if (group.length < 3 && !group.some((other) => overlaps(other.span, candidate.span)))
      group.push(candidate);
    groups.set(keyOf(candidate.value), group);
  }
  const [winners, rivals] = [...groups.values()].sort((a, b) => scoreOf(b) - scoreOf(a));
  const best = winners?.[0];
  if (!winners || !best) return undefined;
  const doubt = best.doubt ?? labelDoubt(winners, rivals) ?? scanDoubt(winners.map(({ span }) => span));
  return new Finding(
    best.value,
    [best.span],
    doubt,
    doubt ? Math.min(0.8, 0.3 + best.score / 20) : undefined,
  );
}

function scoreOf(group: Candidate[]): number {
  return (group[0]?.score ?? 0) + REPEAT_BONUS * (group.length - 1);
}

function labelDoubt(winners: Candidate[], rivals: Candidate[] | undefined): string | undefined {
  if (rivals?.[0] && scoreOf(winners) - scoreOf(rivals) < CLEAR_LEAD) {
    return `The document also has "${textOf(rivals[0].span)}", which could be meant.`;
  }
  return scoreOf(winners) < CLEARLY_LABELLED ? 'No label says clearly what this value is.' : undefined;
}

/** A row with an amount, after the document's own amounts, is likely to be about an older invoice or a payment. */
export function isLateRow(text: DocumentText, line: Line): boolean {
  const hasMoney = (each: Line) => text.on(each).numbers.some(({ isMoney }) => isMoney);
  return hasMoney(line) && line.page.lines.slice(0, line.index).filter(hasMoney).length > 2;
}

/** OCR misreads digits with confidence, so a scanned value is trusted only where it reads the same twice. */
export function scanDoubt(places: readonly Span[]): string | undefined {
  if (places.some((span) => span.line.page.source !== 'ocr')) return undefined;
  const isSure = places.some((span) => wordsOf(span).every((word) => (word.confidence ?? 0) >= SURE_READING));
  return places.length > 1 && isSure ? undefined : 'It was read from a scan, and nothing else confirms it.';
}
