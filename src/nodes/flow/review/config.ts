import { z } from 'zod';
import { ROLES } from '../../../api/accounts.js';
import { parsePattern } from '../../../core/path-pattern.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { expression, jsonTemplate, nodeName, resource, textTemplate } from '../../../definition/fields.js';
import { DOUBTS } from '../../../reviews/reasons.js';
import { LONGEST_WAIT_SECONDS, timeoutSeconds } from '../timeouts.js';

const path = z
  .string()
  .refine((text) => parsePattern(text) !== undefined, 'must be a path, such as total or lines[*].amount');

const causes = [
  z.enum(['always', ...DOUBTS]),
  z.strictObject({
    condition: expression({ title: 'Condition', description: 'Pauses when this holds.' }),
    message: textTemplate({ title: 'Message', description: 'The reason that the reviewer sees.' }).optional(),
  }),
] as const;

const field = z.strictObject({
  path: path.meta({ title: 'Path', description: 'Such as account or lines[*].account.' }),
  options: jsonTemplate({
    title: 'Options',
    description:
      'A list of values, of {value, label} or of records with an id and a name, or a token that gives one.',
  }).optional(),
  required: z
    .boolean()
    .default(false)
    .meta({ title: 'Required', description: 'It must have a value to be approved.' }),
});

const notify = z.strictObject({
  connection: resource('connection', {
    title: 'Connection',
    description: 'The SMTP server.',
    connectionTypes: ['smtp'],
  }),
  to: z
    .array(textTemplate({ title: 'Address', description: 'An email address.' }))
    .optional()
    .meta({
      title: 'To',
      description: 'Who is told while nobody is assigned. The approvers, unless given.',
    }),
  remindAfterSeconds: z.number().min(1).max(LONGEST_WAIT_SECONDS).optional().meta({
    title: 'Remind after (seconds)',
    description: 'Sends a reminder this often until there is a decision.',
  }),
});

export const reviewConfig = z.strictObject({
  when: z
    .union([...causes, z.array(z.union(causes)).min(1)])
    .default('always')
    .meta({
      title: 'When',
      description:
        'What makes it pause: one cause or a list. It looks at every check upstream since a person last decided.',
    }),
  paths: z.array(path).min(1).optional().meta({
    title: 'Fields to watch',
    description:
      'Only these extracted fields count for unverified and lowConfidence. Among them, null is unverified.',
  }),
  threshold: z
    .number()
    .min(0)
    .max(1)
    .default(0.8)
    .meta({ title: 'Threshold', description: 'For lowConfidence.' }),
  data: jsonTemplate({ title: 'Data', description: 'What to review. The input, unless given.' }).optional(),
  instructions: textTemplate({
    title: 'Instructions',
    description: 'Shown to the reviewer.',
    multiline: true,
  }).optional(),
  assignee: textTemplate({
    title: 'Assignee',
    description: 'The email address of whoever should look first.',
  }).optional(),
  approvers: z
    .array(textTemplate({ title: 'Approver', description: 'An email address or a role.' }))
    .min(1)
    .optional()
    .meta({
      title: 'Approvers',
      description: 'Only these may decide. Any reviewer may, unless given.',
    }),
  notBy: z
    .array(nodeName({ title: 'Review', description: 'An earlier review.' }))
    .optional()
    .meta({
      title: 'Not by',
      description: 'Whoever decided these earlier reviews may not decide this one.',
    }),
  editable: z.array(path).optional().meta({
    title: 'Editable',
    description: 'The only paths that may change, besides those in fields. All may, unless given.',
  }),
  fields: z
    .array(field)
    .default([])
    .meta({ title: 'Fields', description: 'Fields that the reviewer fills in or chooses.' }),
  notify: notify.optional().meta({ title: 'Notify', description: 'Mails a link to the review.' }),
  timeoutSeconds,
});

export type ReviewConfig = z.infer<typeof reviewConfig>;

const DECIDING_ROLES: string[] = ROLES.filter((role) => role !== 'viewer');

/** A name that fits nobody would leave the review with no one to decide it. The id of a user or a key fits too. */
export function* approverFaults(approvers: ReviewConfig['approvers'] = []): Generator<ConfigFault> {
  for (const [index, { constant, source }] of approvers.entries()) {
    const name = String(source).trim().toLowerCase();
    if (
      constant &&
      !name.includes('@') &&
      !DECIDING_ROLES.includes(name) &&
      !z.uuid().safeParse(name).success
    )
      yield {
        path: ['approvers', index],
        message: `must be an email address or one of the roles: ${DECIDING_ROLES.join(', ')}`,
      };
  }
}
