import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { kindOf } from '../../core/json.js';
import { parsePattern } from '../../core/path-pattern.js';
import { type FieldLabel, jsonTemplate, literalText } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { DEFAULT_THRESHOLD } from '../../matching/likeness.js';
import { findMatch } from '../../matching/match.js';
import { isBlank } from '../../matching/values.js';

const MOST_CANDIDATES = 10;

function pattern(label: FieldLabel) {
  return literalText(label)
    .refine(
      (text) => text === '' || parsePattern(text),
      'must be a path, such as name or bankAccounts[*].iban',
    )
    .transform((text) => parsePattern(text) ?? [])
    .prefault('')
    .meta({ ...label });
}

const rule = z.strictObject({
  a: pattern({
    title: 'Field of the value',
    description: 'A path. Leave it out if the value is plain text.',
  }),
  b: pattern({
    title: 'Field of a record',
    description: 'A path. It may lead to a list, such as other names.',
  }),
  compare: z.enum(['exact', 'name']).default('exact').meta({
    title: 'Compare',
    description: 'exact is for codes, and ignores case, spaces and punctuation. name also knows legal forms.',
  }),
});

export const matchNode = defineNode({
  type: 'match',
  kind: 'local',
  category: 'action',
  label: 'Match',
  description:
    'Finds the record that is meant, such as ALDER TIMBER LTD. in a vendor list, and takes the ambiguous port rather than guess. The payload is record, and the candidates that came near.',
  config: z.strictObject({
    value: jsonTemplate({ title: 'Value', description: 'What to look for: an object, or plain text.' }),
    candidates: jsonTemplate({ title: 'Candidates', description: 'The list of records to look in.' }),
    on: z.array(rule).min(1).meta({
      title: 'Match on',
      description: 'The fields that identify a record. One that either side lacks is passed over.',
    }),
    threshold: z.number().positive().max(1).default(DEFAULT_THRESHOLD).meta({
      title: 'Threshold',
      description: 'How alike names must be. At 0.9 they must be the same name; 0.8 lets a typing error by.',
    }),
  }),
  ports: () => ['matched', 'ambiguous', 'none'],
  run({ config, scope }) {
    const records = config.candidates.render(scope);
    if (!Array.isArray(records)) {
      const found = isBlank(records) ? 'nothing' : kindOf(records);
      const message = `"candidates" gave ${found}, where a list of records is needed. Check the reference.`;
      throw new SheafError('not_a_list', message);
    }
    const { outcome, reason, near } = findMatch(
      config.value.render(scope),
      records,
      config.on,
      config.threshold,
    );
    const shown = near.slice(0, MOST_CANDIDATES);
    const candidates = shown.map(({ record }) => record);
    return {
      port: outcome,
      payload: { record: outcome === 'matched' ? (candidates[0] ?? null) : null, candidates },
      metadata: { outcome, reason, scores: shown.map(({ scores }) => scores) },
    };
  },
});
