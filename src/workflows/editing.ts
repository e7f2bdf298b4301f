import { type Author, audit } from '../audit/audit.js';
import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Json, JsonObject } from '../core/json.js';
import type { Database, Transaction } from '../db/database.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { WorkflowFile } from '../definition/file.js';
import { savableFile } from './savable.js';
import { saveVersion, updateWorkflowRow } from './saving.js';
import { getVersion, getWorkflow, listWorkflows } from './workflow-rows.js';
import type { Workflows } from './workflows.js';

/** What editing and importing work with. */
export interface Desk {
  db: Database;
  clock: Clock;
  workflows: Workflows;
}

/** Changes to workflows that a person or a key makes. Each is one transaction, with its entry in the audit log. */
export class WorkflowEditor {
  constructor(
    private readonly desk: Desk,
    private readonly by: Author,
  ) {}

  create(given: Json): Promise<WorkflowRow> {
    const { db, workflows } = this.desk;
    const file = savableFile(given, workflows.catalogue);
    return db.transaction(async (tx) => {
      const row = await this.add(tx, file.name);
      const { workflow } = await workflows.save(tx, row, file, { createStores: true, by: this.by.name });
      return this.noted(tx, 'create', workflow);
    });
  }

  save(reference: string, given: Json, baseVersion: number | undefined): Promise<WorkflowRow> {
    const { workflows } = this.desk;
    return this.change(reference, async (tx, row) => {
      const file = savableFile(given, workflows.catalogue);
      if (baseVersion !== undefined && baseVersion !== row.latest_version) throw await conflict(tx, row);
      const named = await this.rename(tx, row, file);
      const saved = await workflows.save(tx, named, file, { createStores: true, by: this.by.name });
      return saved.changed
        ? this.noted(tx, 'save', saved.workflow, { version: saved.version })
        : saved.workflow;
    });
  }

  restore(reference: string, version: number): Promise<WorkflowRow> {
    return this.change(reference, async (tx, row) => {
      const restored = await this.copyVersion(tx, { from: row, version, to: row });
      return this.noted(tx, 'restore', restored, { from: version, version: restored.latest_version });
    });
  }

  duplicate(reference: string, name: string | undefined): Promise<WorkflowRow> {
    return this.change(reference, async (tx, row) => {
      const blank = await this.add(tx, name ?? (await this.freeName(tx, `${row.name} copy`)));
      const copy = await updateWorkflowRow(tx, blank, { description: row.description, layout: row.layout });
      const filled = await this.copyVersion(tx, { from: row, version: row.latest_version, to: copy });
      return this.noted(tx, 'duplicate', filled, { of: row.slug });
    });
  }

  activate(reference: string, version: number | undefined): Promise<WorkflowRow> {
    return this.change(reference, async (tx, row) => {
      const active = await this.desk.workflows.activate(tx, row, version ?? row.latest_version);
      return this.noted(tx, 'activate', active, { version: active.active_version });
    });
  }

  setPaused(reference: string, paused: boolean): Promise<WorkflowRow> {
    return this.change(reference, async (tx, row) => {
      const changed = await updateWorkflowRow(tx, row, {
        paused: Number(paused),
        updated_at: this.desk.clock.now(),
      });
      return this.noted(tx, paused ? 'pause' : 'resume', changed);
    });
  }

  /** The row stays, because its runs name it. Its slug is freed for another workflow. */
  remove(reference: string): Promise<WorkflowRow> {
    return this.change(reference, async (tx, row) => {
      const changes = { deleted_at: this.desk.clock.now(), slug: `${row.slug}~${row.id}` };
      return this.noted(tx, 'delete', await updateWorkflowRow(tx, row, changes));
    });
  }

  /** A workflow with no version yet. The caller saves one before it commits. */
  async add(tx: Transaction, name: string): Promise<WorkflowRow> {
    await this.desk.workflows.lock(tx, this.by.workspaceId);
    await this.requireFreeName(tx, name);
    return this.desk.workflows.create(tx, this.by.workspaceId, name);
  }

  /** The name, or if that is taken the first free one of "name 2", "name 3" and so on. */
  async freeName(tx: Transaction, wanted: string): Promise<string> {
    await this.desk.workflows.lock(tx, this.by.workspaceId);
    const taken = await this.names(tx);
    let name = wanted;
    for (let suffix = 2; taken.has(name); suffix++) name = `${wanted} ${suffix}`;
    return name;
  }

  async noted(
    tx: Transaction,
    action: string,
    row: WorkflowRow,
    details: JsonObject = {},
  ): Promise<WorkflowRow> {
    await audit(tx, this.desk.clock, this.by, `workflow.${action}`, row, details);
    return row;
  }

  private change(reference: string, body: (tx: Transaction, row: WorkflowRow) => Promise<WorkflowRow>) {
    return this.desk.db.transaction(async (tx) => {
      await this.desk.workflows.lock(tx, this.by.workspaceId);
      return body(tx, await getWorkflow(tx, this.by.workspaceId, reference));
    });
  }

  /** Copies it as it is bound, so that it means the same stores whatever they are called now. */
  private async copyVersion(tx: Transaction, copy: { from: WorkflowRow; version: number; to: WorkflowRow }) {
    const at = this.desk.clock.now();
    const source = await getVersion(tx, copy.from, copy.version);
    const version = await saveVersion(tx, copy.to, source, { by: this.by.name, at });
    return updateWorkflowRow(tx, copy.to, { latest_version: version, updated_at: at });
  }

  private async rename(tx: Transaction, row: WorkflowRow, { name }: WorkflowFile): Promise<WorkflowRow> {
    if (name === row.name) return row;
    await this.requireFreeName(tx, name);
    return this.noted(tx, 'rename', await updateWorkflowRow(tx, row, { name }), { from: row.name });
  }

  /** Files are applied to the workflow of their name, so two of one name would leave that a guess. */
  private async requireFreeName(tx: Transaction, name: string): Promise<void> {
    if (!(await this.names(tx)).has(name)) return;
    throw new SheafError(
      'workflow_exists',
      `There is already a workflow named "${name}". Choose another name.`,
    );
  }

  private async names(tx: Transaction): Promise<Set<string>> {
    return new Set((await listWorkflows(tx, this.by.workspaceId)).map(({ name }) => name));
  }
}

async function conflict(tx: Transaction, row: WorkflowRow): Promise<SheafError> {
  const { version, createdBy } = await getVersion(tx, row, row.latest_version);
  const message = `${createdBy ?? 'Someone'} has saved version ${version} meanwhile. Load it, and make your change again.`;
  return new SheafError('version_conflict', message);
}
