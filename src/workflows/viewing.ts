import type { RunGlance } from '../api/runs.js';
import type {
  Validation,
  VersionSummary,
  WorkflowDetail,
  WorkflowListing,
  WorkflowSummary,
} from '../api/workflows.js';
import { isoTime } from '../core/clock.js';
import { isObject, type JsonObject, nestsDeeperThan } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { type Paged, type PageRequest, toPage } from '../core/page.js';
import type { Reader } from '../db/database.js';
import { query } from '../db/query.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { Catalogue, NodeDescriptor } from '../definition/descriptor.js';
import { outline } from '../definition/outline.js';
import { rebind } from '../definition/rebind.js';
import { findResource } from '../definition/resources.js';
import { validate } from '../definition/validate.js';
import { joinedSlug } from '../runs/history.js';
import type { Desk } from './editing.js';
import { getVersion } from './workflow-rows.js';

const selectLastRun = query((db, { id }: { id: string }) =>
  db
    .selectFrom('runs')
    .select(['id', 'status', 'created_at'])
    .where('workflow_id', '=', id)
    .where('dry_run', '=', 0)
    .orderBy('id', 'desc')
    .limit(1),
);
const selectVersions = query((db, page: { id: string; before: number; limit: number }) =>
  db
    .selectFrom('workflow_versions')
    .select(['version', 'created_at', 'created_by'])
    .where('workflow_id', '=', page.id)
    .where('version', '<', page.before)
    .orderBy('version', 'desc')
    .limit(page.limit),
);

export function toWorkflowSummary(row: WorkflowRow): WorkflowSummary {
  return {
    id: row.id,
    slug: joinedSlug(row),
    name: row.name,
    description: row.description,
    latestVersion: row.latest_version,
    activeVersion: row.active_version,
    paused: row.paused === 1,
    createdAt: isoTime(row.created_at),
    updatedAt: isoTime(row.updated_at),
  };
}

export async function workflowListing({ db, workflows }: Desk, row: WorkflowRow): Promise<WorkflowListing> {
  const version = await getVersion(db.read, row, row.active_version ?? row.latest_version);
  const triggers = Object.entries(version.behaviour.nodes)
    .filter(([, { type, disabled }]) => !disabled && workflows.catalogue.get(type)?.category === 'trigger')
    .map(([node, { type }]) => ({ node, type }));
  const valid = (await workflows.problems(db.read, row, version)).length === 0;
  return { ...toWorkflowSummary(row), triggers, valid, lastRun: await lastRun(db.read, row) };
}

/** Unlike an export, this file means the very same things when it is saved back. */
export async function workflowDetail(
  { db, workflows }: Desk,
  row: WorkflowRow,
  versionNumber = row.latest_version,
): Promise<WorkflowDetail> {
  const version = await getVersion(db.read, row, versionNumber);
  const resources = await workflows.resources(db.read, row.workspace_id);
  const nodes = rebind(version.behaviour.nodes, workflows.catalogue, ({ kind, reference }) => {
    const current = resources[kind].find(({ id }) => id === reference);
    const former = Object.hasOwn(version.bindings, reference) ? version.bindings[reference] : undefined;
    const name = (current ?? former)?.name ?? reference;
    return findResource(name, resources[kind]) === current ? name : reference;
  });
  const layout = row.layout === null ? undefined : JSON.parse(row.layout);
  const heading = { sheaf: 1, name: row.name, description: row.description ?? undefined };
  const file: JsonObject = JSON.parse(JSON.stringify({ ...heading, ...version.behaviour, nodes, layout }));
  const problems = await workflows.problems(db.read, row, version);
  return {
    ...toWorkflowSummary(row),
    version: versionNumber,
    file,
    problems,
    ports: portsIn(file, workflows.catalogue),
  };
}

export async function checkFile(
  { db, workflows }: Desk,
  workspaceId: string,
  file: JsonObject,
): Promise<Validation> {
  const problems = validate(file, workflows.catalogue, await workflows.resources(db.read, workspaceId));
  const unread = nestsDeeperThan(file, LIMITS.nesting) || Object.keys(file.nodes ?? {}).length > LIMITS.nodes;
  return { problems, ports: unread ? {} : portsIn(file, workflows.catalogue) };
}

export async function listVersions(
  db: Reader,
  row: WorkflowRow,
  page: PageRequest,
): Promise<Paged<VersionSummary>> {
  const before = /^\d{1,9}$/.test(page.cursor ?? '') ? Number(page.cursor) : row.latest_version + 1;
  const rows = await db.all(selectVersions, { id: row.id, before, limit: page.limit + 1 });
  return toPage(
    rows,
    page.limit,
    ({ version }) => String(version),
    ({ version, created_at, created_by }) => ({
      version,
      active: version === row.active_version,
      createdAt: isoTime(created_at),
      createdBy: created_by,
    }),
  );
}

function portsIn(file: JsonObject, catalogue: Catalogue): Validation['ports'] {
  const nodes = isObject(file.nodes) ? [...outline(file.nodes, catalogue).nodes.values()] : [];
  const known = nodes.map(
    (node) => [node.node, node.ports ?? draftPorts(node.descriptor, node.file.config)] as const,
  );
  return Object.fromEntries(known.flatMap(([node, ports]) => (ports ? [[node, ports]] : [])));
}

/** A node that is still being filled in needs its ports too. Most can be told from a config that is not yet valid. */
export function draftPorts(descriptor: NodeDescriptor | undefined, config: unknown): string[] | undefined {
  try {
    return descriptor?.ports?.(config ?? {}).filter((port) => typeof port === 'string');
  } catch {
    return undefined;
  }
}

async function lastRun(db: Reader, { id, slug }: WorkflowRow): Promise<RunGlance | null> {
  const run = await db.first(selectLastRun, { id });
  return run
    ? { id: run.id, workflow: slug, workflowId: id, status: run.status, createdAt: isoTime(run.created_at) }
    : null;
}
