import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { expression } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';

export const loopUntilNode = defineNode({
  type: 'loopUntil',
  kind: 'loop',
  category: 'action',
  label: 'Loop until',
  description:
    "Runs its body until a condition holds. The payload of a pass's last completed node is what the condition sees, the next pass's input, and in the end the output.",
  inDryRun: 'Makes one pass.',
  hasBody: true,
  config: z.strictObject({
    condition: expression({ title: 'Stop when', description: 'Tested after each pass.' }),
    maxIterations: z.int().min(1).max(LIMITS.loopItems).default(10_000).meta({
      title: 'Most passes',
      description: 'The step fails if the condition still does not hold after this many.',
    }),
  }),
  plan: () => ({}),
  next({ config: { condition, maxIterations }, scope, input, run }, { passes }) {
    const step = { payload: input, metadata: { iterations: passes } };
    if (passes > 0 && (condition.holds(scope) || run.dryRun)) return step;
    if (passes < maxIterations) return { pass: step };
    const message = `${condition.source} did not hold within the limit of ${maxIterations} passes (maxIterations).`;
    throw new SheafError('too_many_iterations', message);
  },
});
