/** Pages by their place among those that a step sees, from 1. `last` is `Infinity`. */
export type Range = [from: number, to: number];

const RANGE = /^([1-9]\d*|last)(?:\s*([-–])\s*([1-9]\d*|last)?)?$/i;

const placeOf = (text = 'last') => (/^\d/.test(text) ? Number(text) : Number.POSITIVE_INFINITY);

/** Reads `1-3, 7, 9-last`. Undefined if it is anything else. */
export function parseRanges(source: string | number): Range[] | undefined {
  const ranges: Range[] = [];
  for (const part of String(source).split(',')) {
    const [, from, dash, to] = RANGE.exec(part.trim()) ?? [];
    const range: Range = [placeOf(from), placeOf(dash ? to : from)];
    if (from === undefined || range[0] > range[1]) return undefined;
    ranges.push(range);
  }
  return ranges;
}

/** The pages that the ranges name, each once and in the document's order. What lies past the end names none. */
export function pagesIn(source: string | number, pages: readonly number[]): number[] {
  const ranges = parseRanges(source) ?? [];
  const holds = ([from, to]: Range, place: number) =>
    Number.isFinite(from) ? from <= place && place <= to : place === pages.length;
  return pages.filter((_, at) => ranges.some((range) => holds(range, at + 1)));
}
