import type { PageSpec } from '../pdf.js';
import { generate } from './generate.js';
import { Random } from './random.js';

const SUPPLIERS = 8;
const PAGE_MARK = /^\p{L}+ \d+ \/ \d+$/u;

/** Few suppliers, so that some neighbours differ in nothing but their number. Half the documents count no pages. */
export function generatedStack(seed: number, count: number): PageSpec[][] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const { pages } = generate(random.int(0, 1e6), {
      supplier: seed * SUPPLIERS + random.int(1, SUPPLIERS),
      kind: random.pick(['invoice', 'invoice', 'invoice', 'packingSlip', 'purchaseOrder']),
      lineCount: random.pick([2, 5, 9, 40, 70]),
    });
    if (random.chance(0.5)) return pages;
    return pages.map((page) => ({
      ...page,
      texts: page.texts?.filter(({ text }) => !PAGE_MARK.test(text)) ?? [],
    }));
  });
}

/** Compares the cuts that were made with those between documents of these lengths. */
export function scoreCuts(lengths: number[], groups: number[][]) {
  let next = 1;
  const wanted = new Set(lengths.slice(0, -1).map((length) => (next += length)));
  const made = groups.slice(1).map(([first]) => first ?? 0);
  const right = made.filter((page) => wanted.has(page)).length;
  return { right, missed: wanted.size - right, extra: made.length - right };
}
