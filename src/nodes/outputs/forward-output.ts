import { z } from 'zod';
import type { DocumentRecord } from '../../api/runs.js';
import { resource } from '../../definition/fields.js';
import { defineNode, type Result } from '../../engine/node.js';
import { requireDocument } from '../../engine/outside-context.js';
import type { StepContext } from '../../engine/step-context.js';
import { cutPages } from '../documents/sub-document.js';

export const forwardOutputNode = defineNode({
  type: 'forwardOutput',
  kind: 'outside',
  category: 'output',
  label: 'Forward',
  description:
    'Hands the current pages and its input to another workflow, as an independent run. Gives {runId}.',
  inDryRun: 'Starts nothing.',
  config: z.strictObject({
    workflow: resource('workflow', { title: 'Workflow', description: 'It needs a forward trigger.' }),
  }),
  ports: () => [],
  prepare: ({ pages, run }) => ({ pages: pages && pages.length !== run.document?.pages ? pages : null }),
  shortcut({ pages }, context) {
    if (context.run.dryRun) return { payload: { runId: null }, metadata: { dryRun: true, pages } };
    return pages ? undefined : forward(context, context.run.document);
  },
  async perform({ pages }, { services, run }) {
    const whole = requireDocument(run);
    const file = await cutPages(services, whole, pages ?? []);
    return (context) =>
      context.tx.savepoint(async () =>
        forward(
          context,
          await services.documents.add(context.tx, run.workspaceId, file, { partOf: whole.id }),
        ),
      );
  },
});

async function forward(
  context: StepContext<{ workflow: string }>,
  document: DocumentRecord | null,
): Promise<Result> {
  const { config, input, run, runs, pages = null } = context;
  const metadata = { workflow: run.workflow, runId: run.id, pages };
  const runId = await runs.start(
    config.workflow,
    { trigger: ['forward'], input: { payload: input, metadata }, document },
    'independent',
  );
  return { payload: { runId }, metadata: { runId, pages } };
}
