import type { Content } from '../../documents/model.js';
import { type Conditions, pagesMeeting } from './conditions.js';
import { likeness, type Profile, profileOf } from './likeness.js';
import { type PageMark, pageMarkOf } from './page-mark.js';
import { type Sheet, sheetsOf } from './sheet.js';

export interface PageClass {
  name: string;
  rules: Conditions[];
  samples: Content[];
}

export type Verdict = {
  page: number;
  /** Null if no class takes the page. */
  class: string | null;
  by: 'rule' | 'sample' | 'pageNumber' | null;
  /** To the nearest sample, where it came to comparing. */
  likeness: number | null;
};

/** Rules come first, in the order of the classes; then the page's own number; then the nearest sample. */
export function classifyPages(content: Content, classes: PageClass[], threshold: number): Verdict[] {
  const sheets = sheetsOf(content);
  const ruled = classes.map(({ name, rules }) => ({
    name,
    pages: new Set(rules.flatMap((rule) => pagesMeeting(sheets, rule))),
  }));
  const samples = classes.flatMap(({ name, samples }) =>
    samples.flatMap(sheetsOf).map((sheet) => ({ name, profile: profileOf(sheet) })),
  );
  let before: { mark: PageMark | undefined; class: string | null } | undefined;
  return sheets.map((sheet) => {
    const page = sheet.number;
    const mark = pageMarkOf(sheet.layOut());
    const byRule = ruled.find(({ pages }) => pages.has(page))?.name;
    const carried = mark && mark.page === (before?.mark?.page ?? 1) + 1 ? before?.class : undefined;
    const name = byRule ?? carried;
    const verdict: Verdict = name
      ? { page, class: name, by: byRule ? 'rule' : 'pageNumber', likeness: null }
      : nearestSample(sheet, samples, threshold);
    // The blank back of a sheet does not part a page from the next.
    if (!sheet.isBlank) before = { mark, class: verdict.class };
    return verdict;
  });
}

function nearestSample(
  sheet: Sheet,
  samples: { name: string; profile: Profile }[],
  threshold: number,
): Verdict {
  const unclassed = { page: sheet.number, class: null, by: null, likeness: null };
  if (samples.length === 0) return unclassed;
  const profile = profileOf(sheet);
  const best = samples
    .map((sample) => ({ name: sample.name, score: likeness(profile, sample.profile) }))
    .reduce((nearest, next) => (next.score > nearest.score ? next : nearest));
  const score = Math.round(best.score * 1000) / 1000;
  const isLike = score > 0 && score >= threshold;
  return { ...unclassed, ...(isLike && { class: best.name, by: 'sample' }), likeness: score };
}
