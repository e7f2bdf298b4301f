import type { FastifyReply, FastifyRequest } from 'fastify';
import { listWorkspaces } from '../accounts/workspaces.js';
import { bySlug } from '../api/common.js';
import type { App } from '../app/app.js';
import { SheafError } from '../core/errors.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { listWorkflows } from '../workflows/workflow-rows.js';

/** The enabled triggers of the active version that a request may fire, in the order that they are chosen in. */
export async function requestTriggers({ engine, db }: App, workflow: WorkflowRow, types: readonly string[]) {
  if (workflow.active_version === null) return [];
  const { graph } = await engine.intake.versions.get(db.read, workflow.id, workflow.active_version);
  return types
    .flatMap((type) => graph.nodes.filter((node) => node.definition.type === type && !node.file.disabled))
    .map(({ name, config }) => ({ name, origins: (config as { allowedOrigins?: string[] }).allowedOrigins }));
}

/** Lets a listed site's page read the reply. Once a webhook lists any, a page of another site is refused. */
export async function checkOrigin(
  app: App,
  workflow: WorkflowRow,
  trigger: string | undefined,
  reply: FastifyReply,
) {
  const { origin = '' } = reply.request.headers;
  const webhooks = await requestTriggers(app, workflow, ['webhook']);
  const origins = webhooks.find(({ name }) => trigger === undefined || name === trigger)?.origins;
  if (!origins) return;
  if (!lists(origins, origin)) {
    throw new SheafError('origin_not_allowed', `${origin} is not among the webhook's allowedOrigins.`);
  }
  reply.header('access-control-allow-origin', origin).header('access-control-expose-headers', 'retry-after');
}

/** A preflight has no key, and so no workspace. It passes if any workflow of that slug lists the origin. */
export async function answerPreflight(app: App, { headers, params }: FastifyRequest, reply: FastifyReply) {
  if (headers.origin && (await isListed(app, bySlug.safeParse(params).data?.slug, headers.origin))) {
    reply.headers({
      'access-control-allow-origin': headers.origin,
      'access-control-allow-methods': 'POST',
      'access-control-allow-headers': 'authorization, content-type, idempotency-key, x-api-key',
      'access-control-max-age': '600',
    });
  }
  return reply.header('vary', 'origin').code(204).send();
}

async function isListed(app: App, reference: string | undefined, origin: string): Promise<boolean> {
  for (const workspace of await listWorkspaces(app.db.read)) {
    const workflows = await listWorkflows(app.db.read, workspace.id);
    const workflow = workflows.find(({ id, slug }) => slug === reference || id === reference);
    const webhooks = workflow ? await requestTriggers(app, workflow, ['webhook']) : [];
    if (webhooks.some(({ origins = [] }) => lists(origins, origin))) return true;
  }
  return false;
}

/** People write an origin with a slash at its end, or in capitals, and a browser never does. */
function lists(origins: string[], origin: string): boolean {
  return origins.some(
    (listed) =>
      listed === '*' || (URL.canParse(listed) && new URL(listed).origin === origin && origin !== 'null'),
  );
}
