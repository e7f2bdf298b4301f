import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { jsonTemplate, nodeName } from '../../definition/fields.js';
import { defineNode, type Result } from '../../engine/node.js';

export const retryFromNode = defineNode({
  type: 'retryFrom',
  kind: 'local',
  category: 'action',
  label: 'Retry from',
  description:
    'Starts a linked run at an earlier action, with corrected input. The steps before that are reused, and no committed write is repeated. Gives {runId, attempt}.',
  inDryRun: 'Shows the input, and starts nothing.',
  config: z.strictObject({
    node: nodeName({ title: 'Start at', description: 'An action upstream.' }),
    input: jsonTemplate({
      title: 'Corrected input',
      description: 'What that action gets. What it got before, unless given.',
    }).optional(),
    maxAttempts: z.int().min(1).max(100).default(3).meta({
      title: 'Most attempts',
      description: 'The step fails once the chain has this many runs, the first included.',
    }),
  }),
  *check({ node }, { inLoop, catalogue, node: nodeNamed }) {
    if (inLoop)
      yield { path: [], message: "cannot be used in a loop body. Put the node after the loop's error port" };
    if (catalogue.get(nodeNamed(node)?.type ?? '')?.category === 'trigger') {
      yield { path: ['node'], message: `must name an action, but "${node}" is a trigger` };
    }
  },
  async run({ config, scope, run, runs }): Promise<Result> {
    const attempt = (await runs.attempt()) + 1;
    if (attempt > config.maxAttempts) {
      throw new SheafError(
        'too_many_attempts',
        `"${config.node}" has had its ${config.maxAttempts} attempts (maxAttempts).`,
      );
    }
    const input = config.input?.render(scope);
    if (run.dryRun)
      return { payload: { runId: null, attempt }, metadata: { dryRun: true, input: input ?? null } };
    const runId = await runs.retryFrom(config.node, input);
    return { payload: { runId, attempt }, metadata: { runId } };
  },
});
