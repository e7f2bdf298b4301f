import type { DocumentRecord } from '../api/runs.js';
import { isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Json } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { checkedJson } from '../core/payload.js';
import { didYouMean } from '../core/suggest.js';
import type { Transaction } from '../db/database.js';
import type { RunRow } from '../db/tables/runs.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { ReceivedFile } from '../documents/catalog.js';
import { joinedSlug } from '../runs/history.js';
import { type Signal, sendSignal } from '../runs/inbox.js';
import { readSteps } from '../runs/journal.js';
import { loadSpools, Spools } from '../runs/spool.js';
import type { RunInput, Step } from '../runs/step.js';
import { workflowById } from '../workflows/workflow-rows.js';
import type { CompiledWorkflow, GraphNode } from './compile.js';
import { RunState } from './run-state.js';
import type { Services } from './services.js';
import type { Versions } from './versions.js';

/** Where a run stands among others. A run that nothing led to has none. */
export type Lineage = Pick<RunRow, 'chain_id' | 'call_path' | 'depth' | 'parent_id' | 'retry_of' | 'sealed'>;

export interface NewRun {
  workflow: WorkflowRow;
  /** The active version unless given. */
  version?: number | undefined;
  /** A trigger's name, or the types that may take this input, best first. Otherwise the first trigger. */
  trigger?: string | readonly string[] | undefined;
  input?: RunInput | undefined;
  /** A file to add to the workspace, or a document that it has. */
  document?: ReceivedFile | DocumentRecord | null | undefined;
  dryRun?: boolean | undefined;
  mocks?: boolean | undefined;
  idempotency?: { key: string; requestHash: string } | undefined;
  lineage?: Lineage | undefined;
  /** Steps to take over in place of running them, so that the run starts mid-graph. */
  inherited?: Step[] | undefined;
  /** It is part of a run that holds a place under the concurrency limit, so it must not queue behind that run. */
  sharesPlace?: boolean | undefined;
}

/** How runs come to exist and are woken. All of it happens in the caller's transaction. */
export class Intake {
  constructor(
    private readonly services: Services,
    readonly versions: Versions,
    /** Told, after the commit, of each run that has become due. */
    private readonly onDue: (runId: string, isNew: boolean) => void,
  ) {}

  /** Records a run for whoever is free to take it. */
  async enqueue(tx: Transaction, request: NewRun): Promise<RunState> {
    const state = await this.create(tx, request, null);
    await state.save(tx, this.services.codec);
    tx.afterCommit(() => this.onDue(state.run.id, true));
    return state;
  }

  /** Gives false if the run has already ended. */
  async signal(tx: Transaction, signal: Signal): Promise<boolean> {
    const delivered = await sendSignal(tx, this.services.codec, signal, this.services.clock.now());
    if (delivered) this.announce(tx, signal.runId);
    return delivered;
  }

  announce(tx: Transaction, runId: string): void {
    tx.afterCommit(() => this.onDue(runId, false));
  }

  /** The caller saves the state before it commits. */
  async create(tx: Transaction, request: NewRun, owner: string | null): Promise<RunState> {
    const { workflow: row, dryRun = false, input = { payload: {} } } = request;
    const version = request.version ?? activeVersion(row);
    const { workflow, sealed } = await this.versions.runnable(tx, row, version, dryRun);
    const trigger = chooseTrigger(row, workflow, request.trigger).name;
    checkedJson(input.payload, "The run's input");
    if ((request.lineage?.depth ?? 0) > LIMITS.callDepth) {
      throw new SheafError(
        'call_too_deep',
        `Workflows call one another more than the limit of ${LIMITS.callDepth} deep.`,
      );
    }
    const run = newRunRow(request, { version, trigger, owner, sealed, now: this.services.clock.now() });
    // Before the document is added, since a key that cannot be made refuses the run.
    if (!dryRun && !request.sharesPlace)
      run.lane = this.laneOf(run, workflow, input, request.document ?? null);
    const document = await this.documentOf(tx, request);
    run.document_id = document?.id ?? null;
    if (run.lane !== null) run.lane_state = 'queued';

    const state = new RunState({ run, slug: row.slug, workflow, document, input }, request.inherited);
    state.markNew();
    return state;
  }

  async load(tx: Transaction, run: RunRow): Promise<RunState> {
    const { codec, documents } = this.services;
    const setup = {
      run,
      slug: joinedSlug((await workflowById(tx, run.workflow_id)) ?? { slug: null }),
      workflow: await this.versions.get(tx, run.workflow_id, run.version),
      document: run.document_id === null ? null : await documents.get(tx, run.workspace_id, run.document_id),
      input: run.input === null ? undefined : codec.decode<RunInput>(run.input),
    };
    return new RunState(
      setup,
      await readSteps(tx, codec, run.id),
      new Spools(await loadSpools(tx, codec, run.id)),
    );
  }

  private async documentOf(
    tx: Transaction,
    { document, workflow, dryRun }: NewRun,
  ): Promise<DocumentRecord | null> {
    if (!document) return null;
    return 'id' in document
      ? document
      : this.services.documents.add(tx, workflow.workspace_id, document, { dryRun });
  }

  private laneOf(
    run: RunRow,
    { concurrency }: CompiledWorkflow,
    input: RunInput,
    document: Json,
  ): string | null {
    if (!concurrency) return null;
    const roots = new Map([
      ['payload', input.payload],
      ['document', document],
      ['now', isoTime(run.created_at)],
    ]);
    const key = concurrency.key?.renderIdentity({ root: (name) => roots.get(name) }, 'concurrency.key') ?? '';
    return this.services.vault.digest(`${run.workflow_id}:${key}`);
  }
}

function activeVersion({ name, active_version, deleted_at }: WorkflowRow): number {
  if (deleted_at !== null) throw new SheafError('workflow_not_found', `The workflow "${name}" was deleted.`);
  if (active_version !== null) return active_version;
  throw new SheafError(
    'workflow_not_active',
    `The workflow "${name}" has no active version. Apply or activate it first.`,
  );
}

function chooseTrigger(row: WorkflowRow, { graph }: CompiledWorkflow, wanted: NewRun['trigger']): GraphNode {
  const triggers = graph.nodes.filter(
    (node) => node.definition.category === 'trigger' && !node.file.disabled,
  );
  const refusal = (reason: string) =>
    new SheafError('no_trigger', `The workflow "${row.name}" has no ${reason}`);
  if (typeof wanted === 'string') {
    const named = triggers.find((node) => node.name === wanted);
    if (!named)
      throw refusal(
        `enabled trigger "${wanted}".${didYouMean(
          wanted,
          triggers.map(({ name }) => name),
        )}`,
      );
    return named;
  }
  const [first] =
    wanted?.flatMap((type) => triggers.filter((node) => node.definition.type === type)) ?? triggers;
  if (!first) throw refusal(`enabled ${wanted ? `${wanted.join(' or ')} ` : ''}trigger.`);
  return first;
}

interface Particulars {
  version: number;
  trigger: string;
  owner: string | null;
  sealed: boolean;
  now: number;
}

function newRunRow({ workflow, lineage, idempotency, dryRun, mocks }: NewRun, own: Particulars): RunRow {
  const id = newId();
  return {
    id,
    workspace_id: workflow.workspace_id,
    workflow_id: workflow.id,
    version: own.version,
    trigger: own.trigger,
    status: 'queued',
    dry_run: Number(dryRun ?? false),
    mocks: Number(mocks ?? false),
    sealed: Number(own.sealed || lineage?.sealed === 1),
    document_id: null,
    chain_id: lineage?.chain_id ?? id,
    call_path: lineage?.call_path ?? '',
    depth: lineage?.depth ?? 0,
    parent_id: lineage?.parent_id ?? null,
    retry_of: lineage?.retry_of ?? null,
    idempotency_key: idempotency?.key ?? null,
    request_hash: idempotency?.requestHash ?? null,
    lane: null,
    lane_state: null,
    owner: own.owner,
    epoch: 0,
    takeovers: 0,
    wake_at: own.owner === null ? own.now : null,
    heavy: 0,
    inbox_size: 0,
    commits: 0,
    credits: 0,
    created_at: own.now,
    started_at: null,
    finished_at: null,
    input: null,
    result: null,
  };
}
