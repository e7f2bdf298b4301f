import type { Reader } from '../db/database.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { getWorkflow } from '../workflows/workflow-rows.js';

/**
 * Requests that are read in one turn of the event loop share a look-up. They had all arrived before it was
 * made, so none of them can see a workflow as it was before a change that its sender had heard of.
 */
export class WorkflowLookUps {
  private readonly thisTurn = new Map<string, Promise<WorkflowRow>>();

  constructor(private readonly db: Reader) {}

  get(workspaceId: string, reference: string): Promise<WorkflowRow> {
    const key = `${workspaceId}/${reference}`;
    if (this.thisTurn.size === 0) setImmediate(() => this.thisTurn.clear());
    const lookUp = this.thisTurn.get(key) ?? getWorkflow(this.db, workspaceId, reference);
    this.thisTurn.set(key, lookUp);
    return lookUp;
  }
}
