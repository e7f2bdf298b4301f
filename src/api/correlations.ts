import { z } from 'zod';
import { time } from './common.js';
import { documentRecord } from './runs.js';

export const waitingMember = z.object({
  id: z.string(),
  group: z.string(),
  key: z.string(),
  role: z.string(),
  memberId: z.string().nullable(),
  leads: z.boolean().describe('Its run is waiting. Any other member was deposited, and waits for a lead.'),
  present: z.array(z.string()).describe('The roles that have arrived under this key.'),
  missing: z
    .array(z.string())
    .describe("The roles that have not. If none is missing, the lead's until does not hold yet."),
  runId: z.string(),
  workflow: z.string(),
  workflowId: z.string().nullable().describe('Null once its run has been removed.'),
  document: documentRecord.nullable(),
  arrivedAt: time,
});

export type WaitingMember = z.infer<typeof waitingMember>;
