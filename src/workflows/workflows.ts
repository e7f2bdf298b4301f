import type { Connections } from '../connections/connections.js';
import type { Clock } from '../core/clock.js';
import type { Json } from '../core/json.js';
import type { Reader, Transaction } from '../db/database.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { Catalogue } from '../definition/descriptor.js';
import type { WorkflowFile } from '../definition/file.js';
import { InvalidWorkflowError, type Problem } from '../definition/problem.js';
import { rebind } from '../definition/rebind.js';
import { findResource, type Resources } from '../definition/resources.js';
import { validate } from '../definition/validate.js';
import { declarationOf } from '../stores/definition.js';
import type { Stores } from '../stores/stores.js';
import { type StoreChange, type StorePolicy, settleDeclaredStores } from './declared-stores.js';
import { bind, createWorkflowRow, saveVersion, updateWorkflowRow } from './saving.js';
import { getVersion, listWorkflows, type Version } from './workflow-rows.js';

export interface SaveOptions extends StorePolicy {
  /** Refuses an invalid file, since only a valid version can be the active one. */
  activate?: boolean | undefined;
  by?: string | null | undefined;
}

export interface Saved {
  workflow: WorkflowRow;
  version: number;
  /** Whether the save made that version. */
  changed: boolean;
  stores: StoreChange[];
}

/** Workflows and their versions: files in, files out. */
export class Workflows {
  constructor(
    readonly catalogue: Catalogue,
    private readonly stores: Stores,
    private readonly connections: Connections,
    private readonly clock: Clock,
  ) {}

  async resources(db: Reader, workspaceId: string): Promise<Resources> {
    return {
      store: await this.stores.list(workspaceId, db),
      workflow: await listWorkflows(db, workspaceId),
      connection: await this.connections.list(workspaceId, db),
    };
  }

  /** Saves files together, each to the workflow of its name, so that they may refer to one another. */
  async saveByName(tx: Transaction, workspaceId: string, files: WorkflowFile[], options: SaveOptions) {
    await this.lock(tx, workspaceId);
    const named = async (name: string) => findResource(name.trim(), await listWorkflows(tx, workspaceId));
    for (const { name } of files) if (!(await named(name))) await this.create(tx, workspaceId, name);
    const stores: StoreChange[][] = [];
    for (const file of files)
      stores.push(await settleDeclaredStores(tx, this.stores, workspaceId, file, options));
    const saved: Saved[] = [];
    for (const [at, file] of files.entries()) {
      const row = (await named(file.name)) as WorkflowRow;
      saved.push({
        ...(await this.save(tx, row, file, { activate: options.activate, by: options.by })),
        stores: stores[at] ?? [],
      });
    }
    return saved;
  }

  /** Call before reading a workflow that is about to be changed. */
  lock(tx: Transaction, workspaceId: string): Promise<void> {
    return tx.lock(`workflows:${workspaceId}`, 'exclusive');
  }

  create(tx: Transaction, workspaceId: string, name: string): Promise<WorkflowRow> {
    return createWorkflowRow(tx, workspaceId, name.trim(), this.clock);
  }

  async save(
    tx: Transaction,
    workflow: WorkflowRow,
    file: WorkflowFile,
    options: SaveOptions,
  ): Promise<Saved> {
    const now = this.clock.now();
    const stores = await settleDeclaredStores(tx, this.stores, workflow.workspace_id, file, options);
    const bound = bind(file, this.catalogue, await this.resources(tx, workflow.workspace_id));
    const version = await saveVersion(tx, workflow, bound, { by: options.by ?? null, at: now });
    let row = await updateWorkflowRow(tx, workflow, {
      description: file.description ?? null,
      layout: file.layout ? JSON.stringify(file.layout) : workflow.layout,
      latest_version: version,
      updated_at: now,
    });
    if (options.activate) row = await this.activate(tx, row, version);
    return { workflow: row, version, changed: version !== workflow.latest_version, stores };
  }

  async activate(tx: Transaction, workflow: WorkflowRow, version: number): Promise<WorkflowRow> {
    await this.requireValid(tx, workflow, await getVersion(tx, workflow, version));
    return updateWorkflowRow(tx, workflow, { active_version: version, updated_at: this.clock.now() });
  }

  /** What keeps a saved version from running now. A dry run may use the stores that its file would create. */
  async problems(db: Reader, workflow: WorkflowRow, { behaviour, bindings }: Version, dryRun = false) {
    const resources = await this.resources(db, workflow.workspace_id);
    // A version knows things by id alone: one made later under a name that it mentions is not what it meant.
    const byId = <T extends { id: string }>(all: readonly T[]) =>
      all.map((resource) => ({ ...resource, name: resource.id, slug: resource.id }));
    const bound = {
      store: byId(resources.store),
      workflow: byId(resources.workflow),
      connection: byId(resources.connection),
    };
    const file = { sheaf: 1, name: workflow.id, ...behaviour, stores: dryRun ? behaviour.stores : undefined };
    const problems = validate(JSON.parse(JSON.stringify(file)) as Json, this.catalogue, bound);
    return problems.map((problem) => withNames(problem, bindings));
  }

  async requireValid(db: Reader, workflow: WorkflowRow, version: Version, dryRun = false): Promise<void> {
    const problems = await this.problems(db, workflow, version, dryRun);
    if (problems.length > 0)
      throw new InvalidWorkflowError(`"${workflow.name}" (version ${version.version})`, problems);
  }

  /** A version as a file that names what it uses, declares its stores as they are now, and holds no secret. */
  async export(
    db: Reader,
    workflow: WorkflowRow,
    versionNumber = workflow.latest_version,
  ): Promise<WorkflowFile> {
    const { behaviour, bindings } = await getVersion(db, workflow, versionNumber);
    const resources = await this.resources(db, workflow.workspace_id);
    const used = (await this.stores.list(workflow.workspace_id, db)).filter(({ id }) =>
      Object.hasOwn(bindings, id),
    );
    const declared = [
      ...used.map((store) => [store.name, declarationOf(store)] as const),
      ...Object.entries(behaviour.stores ?? {}),
    ];
    const file: WorkflowFile = {
      sheaf: 1,
      name: workflow.name,
      description: workflow.description ?? undefined,
      stores:
        declared.length > 0 ? Object.fromEntries(declared.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined,
      nodes: rebind(behaviour.nodes, this.catalogue, ({ kind, reference }) => {
        const current = resources[kind].find(({ id }) => id === reference);
        return (
          current?.name ??
          (Object.hasOwn(bindings, reference) ? bindings[reference]?.name : undefined) ??
          reference
        );
      }),
      output: behaviour.output,
      concurrency: behaviour.concurrency,
      layout: workflow.layout === null ? undefined : JSON.parse(workflow.layout),
    };
    return JSON.parse(JSON.stringify(file));
  }
}

function withNames(problem: Problem, bindings: Version['bindings']): Problem {
  let { message } = problem;
  for (const [id, { name }] of Object.entries(bindings)) message = message.replaceAll(id, () => name);
  return { ...problem, message };
}
