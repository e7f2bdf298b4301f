import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { jsonTemplate, resource } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { type ChildReport, waitForChildren } from '../../engine/related-runs.js';

export const callWorkflowNode = defineNode({
  type: 'callWorkflow',
  kind: 'local',
  category: 'action',
  label: 'Call workflow',
  description:
    "Runs another workflow's active version on this document, and gives its final output, after any waits in it. Its failure fails the step.",
  inDryRun: 'The called workflow makes a dry run too.',
  config: z.strictObject({
    workflow: resource('workflow', { title: 'Workflow', description: 'It needs a forward trigger.' }),
    input: jsonTemplate({
      title: 'Input',
      description: "The called workflow's payload. This step's input, unless given.",
    }).optional(),
  }),
  async run({ config, scope, input, pages, run, runs }) {
    const payload = config.input ? config.input.render(scope) : input;
    const call = {
      trigger: ['forward'],
      input: { payload, pages, metadata: { workflow: run.workflow, runId: run.id } },
    };
    const runId = await runs.start(config.workflow, call, 'child');
    return { wait: waitForChildren([runId]), metadata: { runId } };
  },
  resume(_, { signals = [] }) {
    const { id, status, output, error } = signals[0] as unknown as ChildReport;
    if (status === 'completed') return { payload: output, metadata: { runId: id } };
    if (!error) throw new SheafError('child_cancelled', `The called run ${id} was cancelled.`);
    const place = error.node === null ? '' : ` at "${error.node}"`;
    throw new SheafError(error.code, `The called run ${id} failed${place}: ${error.message}`);
  },
});
