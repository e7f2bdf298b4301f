import { z } from 'zod';
import type { ConfigFault, Surroundings } from '../../../definition/descriptor.js';
import { pageRanges, pageText } from '../page-fields.js';
import { readingFields } from '../reading.js';

export const splitConfig = z.strictObject({
  auto: z.boolean().optional().meta({
    title: 'Automatic',
    description: 'Cuts on "page 1 of n", and where the issuer or the number of the document changes.',
  }),
  every: z.int().min(1).optional().meta({ title: 'Every', description: 'The most pages in a group.' }),
  ranges: z
    .union([pageRanges, z.array(pageRanges).min(1)], 'must be ranges such as 1-2,3-last, or a list of them')
    .optional()
    .meta({
      title: 'Ranges',
      description:
        'A group for each range of 1-2,3-last, or for each item of a list. It goes with no other way to cut.',
    }),
  startsWith: pageText({
    title: 'Starts with',
    description: 'A page that has this text anywhere is the first of its group.',
  }).optional(),
  endsWith: pageText({
    title: 'Ends with',
    description: 'A page that has this text anywhere is the last of its group.',
  }).optional(),
  blankSeparator: z.boolean().optional().meta({
    title: 'Blank separator',
    description: 'Blank pages part the groups, and are left out.',
  }),
  ...readingFields.shape,
});

export type SplitConfig = z.infer<typeof splitConfig>;

export function cutsByContent({ auto, startsWith, endsWith, blankSeparator }: SplitConfig): boolean {
  return Boolean(auto || startsWith || endsWith || blankSeparator);
}

export function* configFaults(config: SplitConfig, { inLoop }: Surroundings): Generator<ConfigFault> {
  const hasCuts = cutsByContent(config) || config.every !== undefined;
  if (config.ranges !== undefined && hasCuts)
    yield { path: ['ranges'], message: 'cannot be combined with another way to cut' };
  if (config.ranges === undefined && !hasCuts) {
    const others = 'every, ranges, startsWith, endsWith and blankSeparator';
    yield { path: ['auto'], message: `must be on, unless one of ${others} is given` };
  }
  if (inLoop)
    yield { path: [], message: 'cannot be used in a loop. Put the Split in a workflow that the loop calls' };
}
