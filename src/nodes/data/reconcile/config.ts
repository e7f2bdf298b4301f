import { z } from 'zod';
import type { Path } from '../../../core/json.js';
import { conventionsOf } from '../../../core/locale.js';
import { parsePath } from '../../../core/path.js';
import { parsePattern } from '../../../core/path-pattern.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { type FieldLabel, jsonTemplate, literalText } from '../../../definition/fields.js';
import type { Template } from '../../../expressions/template.js';
import { COMPARISONS } from '../../../matching/rules.js';

function path(label: FieldLabel) {
  return literalText(label)
    .refine((text) => parsePath(text)?.length, 'must be a path, such as total or price.net')
    .transform((text) => parsePath(text) as Path)
    .meta({ ...label });
}

const rule = z
  .strictObject({
    a: path({ title: 'Field of a', description: 'A path, such as total.' }),
    b: path({ title: 'Field of b', description: 'The same path, unless given.' }).optional(),
    compare: z.enum(COMPARISONS).default('exact').meta({
      title: 'Compare',
      description:
        'absolute, percent (of b) and date (in days) allow the tolerance either way. atMost lets a be lower. text ignores case, accents and punctuation.',
    }),
    tolerance: z
      .number()
      .min(0)
      .default(0)
      .meta({
        title: 'Tolerance',
        description: 'A difference of exactly this much still agrees.',
        shownWhen: { compare: ['absolute', 'percent', 'date', 'atMost'] },
      }),
    severity: z.enum(['block', 'warn']).default('block').meta({
      title: 'Severity',
      description: 'A warning is listed, and leaves matched true.',
    }),
    sum: z.boolean().optional().meta({
      title: 'Add up repeats',
      description: 'For lines. Fields named quantity, qty or amount add up unless this says otherwise.',
    }),
  })
  .refine(({ compare, tolerance }) => tolerance === 0 || (compare !== 'exact' && compare !== 'text'), {
    path: ['tolerance'],
    message: 'needs compare to be absolute, percent, date or atMost',
  })
  .transform((given) => ({ ...given, b: given.b ?? given.a }));

function fieldOfBoth(label: FieldLabel, usual: string) {
  const each = z.strictObject({
    a: path({ title: 'On side a', description: 'A path in a line.' }),
    b: path({ title: 'On side b', description: 'A path in a line.' }),
  });
  return z
    .union([path(label), each], 'must be a field, or {a, b} with one for each side')
    .prefault(usual)
    .transform((given) => ('a' in given ? given : { a: given, b: given }))
    .meta({ ...label });
}

function linesOf(side: string) {
  const description = `A path in side ${side}, such as lines or [*].lines, or a {{token}} that gives the list.`;
  return jsonTemplate({ title: `Lines of ${side}`, description }).prefault('lines');
}

function unpairedOn(side: string) {
  const description = `What to make of a line that is on side ${side} alone.`;
  return z
    .enum(['block', 'warn', 'ignore'])
    .default('block')
    .meta({ title: `On side ${side}`, description });
}

const lines = z.strictObject({
  a: linesOf('a'),
  b: linesOf('b'),
  matchOn: fieldOfBoth({ title: 'Pair by', description: 'The field that names the item, or {a, b}.' }, 'sku'),
  describedBy: fieldOfBoth(
    { title: 'Or else by', description: 'The field that pairs a line with no key.' },
    'description',
  ),
  fields: z
    .array(rule)
    .default([])
    .meta({ title: 'Line rules', description: 'What to compare in each pair.' }),
  unpaired: z
    .strictObject({ a: unpairedOn('a'), b: unpairedOn('b') })
    .prefault({})
    .meta({ title: 'Unpaired lines', description: 'What to make of a line with no partner.' }),
  less: jsonTemplate({
    title: 'Less',
    description: 'Lines to take off side b first, such as those already billed.',
  }).optional(),
});

export const reconcileConfig = z.strictObject({
  a: jsonTemplate({ title: 'Side a', description: 'What is checked, such as the invoice.' }),
  b: jsonTemplate({ title: 'Side b', description: 'What it is checked against, such as the order.' }),
  fields: z.array(rule).optional().meta({ title: 'Rules', description: 'The fields to compare.' }),
  lines: lines.optional().meta({ title: 'Lines', description: 'How to pair and compare the lines.' }),
  carry: z
    .enum(['a', 'b'])
    .default('a')
    .meta({ title: 'Carry', description: 'The side that becomes the payload.' }),
  locale: z
    .string()
    .refine(conventionsOf, 'is not a known locale. Give one such as de or en-US')
    .optional()
    .meta({ title: 'Locale', description: 'Settles text with two meanings, such as 1.234 or 03/04/2026.' }),
});

export type ReconcileConfig = z.infer<typeof reconcileConfig>;

/** Text with no token in it names a place in the side, and not the lines themselves. */
export function pathText({ constant, source }: Template): string | undefined {
  return constant && typeof source === 'string' ? source : undefined;
}

export function* reconcileFaults({ fields = [], lines }: ReconcileConfig): Iterable<ConfigFault> {
  if (!lines) {
    if (fields.length === 0) yield { path: ['fields'], message: 'needs a rule, unless lines are compared' };
    return;
  }
  for (const side of ['a', 'b'] as const) {
    const text = pathText(lines[side]);
    if (text !== undefined && !parsePattern(text)) {
      yield {
        path: ['lines', side],
        message: 'must be a path, such as lines, or a {{token}} that gives a list',
      };
    }
  }
  if (lines.less && pathText(lines.less)) {
    yield { path: ['lines', 'less'], message: 'must be a list of lines, or a {{token}} that gives one' };
  }
}
