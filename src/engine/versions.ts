import type { Reader, Transaction } from '../db/database.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { sensitiveFields } from '../definition/store-declaration.js';
import { getVersion, workflowById } from '../workflows/workflow-rows.js';
import { type CompiledWorkflow, compileWorkflow } from './compile.js';
import type { NodeRegistry } from './node.js';
import type { Services } from './services.js';

const KEPT_VERSIONS = 500;

/** Compiled versions. A version never changes, so one that is kept here is never stale. */
export class Versions {
  private readonly compiled = new Map<string, CompiledWorkflow>();
  private readonly validated = new WeakSet<CompiledWorkflow>();

  constructor(
    private readonly services: Services,
    private readonly registry: NodeRegistry,
  ) {}

  /** For a run that has begun. It goes on even if a store has gone since, and fails at the step that needs it. */
  async get(db: Reader, workflowId: string, version: number): Promise<CompiledWorkflow> {
    const key = `${workflowId}@${version}`;
    let workflow = this.compiled.get(key);
    if (!workflow) {
      workflow = compileWorkflow(await getVersion(db, { id: workflowId }, version), this.registry);
      if (this.compiled.size >= KEPT_VERSIONS) this.compiled.clear();
      this.compiled.set(key, workflow);
    }
    return workflow;
  }

  /**
   * For a new run: throws unless the version is valid now. It is validated in full once, and after that
   * only if something that it uses has gone.
   */
  async runnable(tx: Transaction, row: WorkflowRow, version: number, dryRun: boolean) {
    const known = this.compiled.get(`${row.id}@${version}`);
    const survey = known && this.validated.has(known) ? await this.survey(tx, row, known) : undefined;
    if (known && survey?.complete) return { workflow: known, sealed: survey.sensitive };

    await this.services.workflows.requireValid(tx, row, await getVersion(tx, row, version), dryRun);
    const workflow = await this.get(tx, row.id, version);
    this.validated.add(workflow);
    return { workflow, sealed: (await this.survey(tx, row, workflow)).sensitive };
  }

  /** A called workflow's output lands in its caller's record, so a caller is as sensitive as what it calls. */
  private async survey(
    tx: Transaction,
    row: WorkflowRow,
    workflow: CompiledWorkflow,
    seen = new Set([row.id]),
  ) {
    const declared = Object.values(workflow.behaviour.stores ?? {});
    const survey = {
      complete: true,
      sensitive: declared.some(({ schema }) => sensitiveFields(schema).length > 0),
    };
    for (const { kind, reference } of workflow.uses) {
      const sensitive = await this.isSensitive(tx, row.workspace_id, kind, reference, seen);
      if (sensitive === undefined) survey.complete = false;
      else survey.sensitive ||= sensitive;
    }
    return survey;
  }

  /** Undefined if the thing does not exist. */
  private async isSensitive(
    tx: Transaction,
    workspaceId: string,
    kind: string,
    id: string,
    seen: Set<string>,
  ): Promise<boolean | undefined> {
    if (kind === 'store') {
      const writer = await this.services.stores.open(tx, { id, workspaceId });
      return writer && writer.store.rules.sensitive.length > 0;
    }
    if (kind === 'connection') {
      const all = await this.services.connections.list(workspaceId, tx);
      return all.some((connection) => connection.id === id) ? false : undefined;
    }
    if (seen.has(id)) return false;
    const target = await workflowById(tx, id);
    if (!target || target.deleted_at !== null) return undefined;
    if (target.active_version === null) return false;
    const workflow = await this.get(tx, id, target.active_version);
    return (await this.survey(tx, target, workflow, seen.add(id))).sensitive;
  }
}
