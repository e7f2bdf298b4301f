import { z } from 'zod';
import { messageOf } from '../../core/errors.js';
import type { ConfigFault } from '../../definition/descriptor.js';
import { type FieldLabel, literalText } from '../../definition/fields.js';
import { type Conditions, compilePattern } from '../../extraction/pages/conditions.js';
import { parseRanges } from '../../extraction/pages/ranges.js';

const RANGES = 'must be pages such as 1-3,last, counted from 1';

/** A number is accepted, since YAML reads `pages: 1` as one. */
export const pageRanges = z
  .union([z.string(), z.number()], RANGES)
  .refine((source) => parseRanges(source) !== undefined, RANGES);

export const pageText = (label: FieldLabel) =>
  literalText(label)
    .refine((text) => text.trim() !== '', 'cannot be blank')
    .meta({ ...label });

export const conditionFields = z.strictObject({
  pages: pageRanges.optional().meta({
    title: 'Pages',
    description: 'Such as 1-3,last, counted among the pages that reach this step.',
  }),
  contains: pageText({
    title: 'Contains',
    description: 'Text on the page. Letter case, accents and line breaks do not count.',
  }).optional(),
  matches: pageText({
    title: 'Matches',
    description: 'A regular expression in RE2 syntax. Begin it with (?i) to ignore letter case.',
  }).optional(),
  blank: z.boolean().optional().meta({ title: 'Blank', description: 'Nothing is on the page.' }),
});

export function* conditionFaults(conditions: Conditions, path: ConfigFault['path']): Generator<ConfigFault> {
  const { pages, contains, matches, blank } = conditions;
  if ([pages, contains, matches, blank].every((condition) => condition === undefined))
    yield { path: [...path, 'pages'], message: 'is needed, or one of contains, matches and blank' };
  try {
    if (matches !== undefined) compilePattern(matches);
  } catch (error) {
    yield { path: [...path, 'matches'], message: `must be a pattern in RE2 syntax (${messageOf(error)})` };
  }
}
