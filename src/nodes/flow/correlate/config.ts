import { z } from 'zod';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { expression, literalText, textTemplate } from '../../../definition/fields.js';
import { NAME_PATTERN } from '../../../definition/file.js';
import { timeoutSeconds } from '../timeouts.js';

const roleName = z
  .string()
  .regex(NAME_PATTERN, 'must start with a letter and have only letters, digits and _');

export const correlateConfig = z.strictObject({
  key: textTemplate({
    title: 'Key',
    description: 'What the documents have in common, such as an order number.',
  }),
  role: textTemplate({
    title: 'Role',
    description: "This run's role: one of the roles, or a token that gives one.",
  }),
  roles: z
    .array(roleName)
    .min(2)
    .meta({ title: 'Roles', description: 'All that must arrive, such as order, slip and invoice.' }),
  lead: roleName
    .optional()
    .meta({ title: 'Lead', description: 'The role whose run waits and goes on. The last, unless given.' }),
  many: z
    .array(roleName)
    .default([])
    .meta({ title: 'Many', description: 'The roles that give a list of all their members.' }),
  id: textTemplate({
    title: 'Member ID',
    description:
      "A later member with the same role and ID replaces the earlier one. The document's hash, unless given.",
  }).optional(),
  until: expression({
    title: 'Until',
    description:
      'The lead also waits for this to hold. It is tested on each arrival, with what has gathered as the payload.',
  }).optional(),
  keepDays: z.int().min(1).max(3660).optional().meta({
    title: 'Keep (days)',
    description: 'Keeps members this long after their first use, for later leads such as a second invoice.',
  }),
  group: literalText({
    title: 'Group',
    description: 'Workflows that name the same group gather together. This workflow alone, unless given.',
  }).optional(),
  timeoutSeconds,
});

export type CorrelateConfig = z.infer<typeof correlateConfig>;

export function* correlateFaults({ role, roles, lead, many }: CorrelateConfig): Generator<ConfigFault> {
  const message = `must be one of the roles: ${roles.join(', ')}`;
  if (new Set(roles).size < roles.length) yield { path: ['roles'], message: 'must not repeat a role' };
  if (role.constant && !roles.includes(String(role.source))) yield { path: ['role'], message };
  if (lead !== undefined && !roles.includes(lead)) yield { path: ['lead'], message };
  for (const [index, name] of many.entries())
    if (!roles.includes(name)) yield { path: ['many', index], message };
}
