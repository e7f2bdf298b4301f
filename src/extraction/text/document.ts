import { median } from '../../documents/layout/geometry.js';
import { layOut } from '../../documents/layout/lines.js';
import type { Line, PageLayout, Span } from '../../documents/layout/model.js';
import { overlaps } from '../../documents/layout/spans.js';
import type { Page } from '../../documents/model.js';
import { CUES, LANGUAGES } from '../vocabulary/lexicons.js';
import type { Cue, LabelKind } from '../vocabulary/vocabulary.js';
import { datesIn, type PrintedDate } from './dates.js';
import { type Label, standardLabelsOn } from './labels.js';
import { means } from './lexicon.js';
import { type DecimalMark, numbersIn, type PrintedNumber, settleDecimalMark } from './numbers.js';
import { repaired } from './repair.js';

interface Marks {
  labels: Label<LabelKind>[];
  dates: PrintedDate[];
  numbers: PrintedNumber[];
}

const LINES_FOR_LANGUAGE = 150;

export const wholeLine = (line: Line): Span => ({ line, start: 0, end: line.text.length });

export function hasCue(span: Span, ...cues: Cue[]): boolean {
  return CUES.in(span).some((hit) => means(hit, ...cues));
}

/** The pages in lines, with the labels, dates and numbers on each. Every later stage reads from this. */
export class DocumentText {
  readonly pages: PageLayout[];
  readonly lines: Line[];
  readonly labels: Label<LabelKind>[];
  readonly dates: PrintedDate[];
  readonly decimalMark: DecimalMark | undefined;
  readonly language: string;
  /** The height of the ordinary type. */
  readonly bodySize: number;
  /** The first pages and the last, where a document says who it is from. */
  readonly outerLines: Line[];
  readonly #marks = new Map<Line, Marks>();

  constructor(
    pages: readonly Page[],
    readonly locale: string | undefined,
  ) {
    this.pages = pages.map((page) => layOut(repaired(page))).filter((page) => page.lines.length > 0);
    this.lines = this.pages.flatMap((page) => page.lines);
    const outerPages = this.pages.filter((_, index) => index < 3 || index === this.pages.length - 1);
    this.outerLines = outerPages.flatMap((page) => page.lines);
    this.decimalMark = settleDecimalMark(this.lines, locale);
    this.language = languageOf(this.lines.slice(0, LINES_FOR_LANGUAGE));
    this.bodySize = median(this.pages[0]?.lines.map((line) => line.size) ?? []);
    for (const line of this.lines) this.#marks.set(line, this.#mark(line));
    this.labels = this.lines.flatMap((line) => this.on(line).labels);
    this.dates = this.lines.flatMap((line) => this.on(line).dates);
  }

  on(line: Line): Marks {
    return this.#marks.get(line) as Marks;
  }

  labelled(...kinds: LabelKind[]): Label<LabelKind>[] {
    return this.labels.filter((label) => means(label, ...kinds));
  }

  numbersIn(span: Span): PrintedNumber[] {
    const { dates, numbers } = this.on(span.line);
    // A cell is usually one number that the line's own reading has already found.
    const known = numbers.find(({ start, end }) => start === span.start && end === span.end);
    if (known) return [known];
    return numbersIn(span, this.decimalMark).filter(
      (number) => !dates.some((date) => overlaps(date, number)),
    );
  }

  #mark(line: Line): Marks {
    const dates = datesIn(line);
    const isOutsideDates = (span: Span) => !dates.some((date) => overlaps(date, span));
    const numbers = numbersIn(wholeLine(line), this.decimalMark).filter(isOutsideDates);
    return { labels: standardLabelsOn(line).filter(isOutsideDates), dates, numbers };
  }
}

function languageOf(lines: Line[]): string {
  const seen = new Map<string, Set<string>>();
  for (const line of lines) {
    for (const { kinds, start, end } of LANGUAGES.inText(line.text)) {
      const word = line.text.slice(start, end).toLowerCase();
      for (const language of kinds) seen.set(language, (seen.get(language) ?? new Set<string>()).add(word));
    }
  }
  const [best] = [...seen].sort((a, b) => b[1].size - a[1].size);
  return best && best[1].size >= Math.max(3, (seen.get('en')?.size ?? 0) + 2) ? best[0] : 'en';
}
