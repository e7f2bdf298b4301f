import { type OutsideContext, requireDocument } from '../../../engine/outside-context.js';
import { pagesIn } from '../../../extraction/pages/ranges.js';
import { openDocument, type ReadingRequest } from '../reading.js';
import { cutsByContent, type SplitConfig } from './config.js';

export interface Plan {
  groups: number[][];
  /** Separators, and pages that no range names. */
  leftOut: number[];
  /** The reading that the children should use, if one was made. */
  reading: string | null;
  credits: number;
}

export async function planGroups(
  request: ReadingRequest,
  context: OutsideContext<SplitConfig>,
): Promise<Plan> {
  const { config } = context;
  const count = requireDocument(context.run).pages;
  const known = context.pages ?? (count ? Array.from({ length: count }, (_, at) => at + 1) : undefined);
  const hasOptions = Object.values(request.options).some((option) => option !== undefined);
  // Cutting by numbers needs no OCR, so each child reads its own pages, and pages that are left out are never read.
  if (known && !cutsByContent(config) && !hasOptions)
    return { ...withLeftOut(byNumbers(config, known), known), reading: request.variant, credits: 0 };

  const document = await openDocument(request, context);
  const { auto, every, startsWith, endsWith, blankSeparator } = config;
  const { pages, groups } = await document.work('group', {
    auto,
    every,
    startsWith,
    endsWith,
    blankSeparator,
  });
  const chosen = config.ranges === undefined ? groups : byNumbers(config, pages);
  return { ...withLeftOut(chosen, pages), reading: document.variant, credits: document.credits };
}

function byNumbers({ ranges, every = 1 }: SplitConfig, pages: number[]): number[][] {
  if (ranges === undefined)
    return Array.from({ length: Math.ceil(pages.length / every) }, (_, at) =>
      pages.slice(at * every, (at + 1) * every),
    );
  const each = Array.isArray(ranges) ? ranges : String(ranges).split(',');
  return each.map((range) => pagesIn(range, pages)).filter((group) => group.length > 0);
}

function withLeftOut(groups: number[][], pages: number[]) {
  const grouped = new Set(groups.flat());
  return { groups, leftOut: pages.filter((page) => !grouped.has(page)) };
}
