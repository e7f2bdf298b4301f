import { SheafError } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { DatabaseError } from '../db/database.js';
import { DEFAULT_PORT, ERROR_PORT } from '../definition/file.js';
import type { Step, StepError } from '../runs/step.js';
import type { GraphNode } from './compile.js';
import type { Frame } from './frame.js';
import type { Outcome } from './node.js';
import type { Stretch } from './stretch.js';

/** One node at one place in a run. Each change of its step's status is one of the operations below. */
export class StepSite {
  /** A new step starts at this time, which is also its `now`. */
  readonly openedAt: number;

  constructor(
    readonly stretch: Stretch,
    readonly frame: Frame,
    readonly node: GraphNode,
  ) {
    this.openedAt = stretch.now;
  }

  get step(): Step | undefined {
    return this.frame.steps.get(this.node.name);
  }

  skip(): void {
    this.record({ status: 'skipped', attempts: 0 });
  }

  /** A disabled node is skipped, but hands its input to its default port. */
  passThrough(): void {
    if (!this.node.hasDefaultPort) {
      this.skip();
      return;
    }
    const { payload, pages } = this.frame.inputOf(this.node);
    this.record({ status: 'skipped', attempts: 0, payload, pages, port: DEFAULT_PORT });
  }

  useMock(): void {
    const {
      payload = null,
      metadata = {},
      port = this.node.hasDefaultPort ? DEFAULT_PORT : null,
    } = this.node.file.mock ?? {};
    if (port === ERROR_PORT) {
      const { code = 'mock_failure', message = 'The mock fails this step.' } = isObject(payload)
        ? payload
        : {};
      this.record({ ...this.failure({ code: String(code), message: String(message) }), origin: 'mock' });
      return;
    }
    // A mock may give its metadata with or without the slot that the node's type names.
    const { type } = this.node.definition;
    const slotted =
      Object.hasOwn(metadata, type) || Object.keys(metadata).length === 0 ? metadata : { [type]: metadata };
    this.record({
      status: 'completed',
      payload,
      metadata: slotted,
      port,
      pages: this.inputPages,
      origin: 'mock',
    });
  }

  /** Work that goes on past this commit: an outside request, or a loop. */
  startWork(request: unknown, attempts = 1): void {
    this.record({ status: 'running', attempts, request: request as Step['request'] });
  }

  awaitRetry(error: StepError, retryAt: number): void {
    this.record({ status: 'waiting', request: this.step?.request, error, retryAt });
  }

  conclude(outcome: Outcome): void {
    const metadata = outcome.metadata ? { [this.node.definition.type]: outcome.metadata } : {};
    const credits = (this.step?.credits ?? 0) + (outcome.credits ?? 0);
    if ('wait' in outcome) {
      this.record({ status: 'waiting', metadata, credits, wait: outcome.wait });
      return;
    }
    const { payload, branches, pages = this.inputPages } = outcome;
    const usualPort = this.node.hasDefaultPort && !branches ? DEFAULT_PORT : null;
    const port = outcome.port === undefined ? usualPort : outcome.port;
    this.record({
      status: 'completed',
      payload,
      metadata,
      credits,
      port,
      branches,
      pages: pages ?? undefined,
    });
  }

  fail(thrown: unknown): void {
    const details = thrown instanceof SheafError ? thrown.metadata : undefined;
    const metadata = details && { [this.node.definition.type]: details };
    this.record({ ...this.failure(this.explain(thrown)), metadata });
  }

  cancel(): void {
    this.record({ status: 'cancelled', error: this.step?.error ?? null });
  }

  /** A database fault is not the step's: it is thrown on, to undo the commit. Anything else fails the step. */
  explain(thrown: unknown): StepError {
    if (thrown instanceof DatabaseError) throw thrown;
    if (thrown instanceof SheafError) return { code: thrown.code, message: thrown.message };
    const { run } = this.stretch.state;
    const stack =
      thrown instanceof Error ? thrown.stack?.split('\n').filter((line) => /^\s+at /.test(line)) : [];
    this.stretch.services.log.error(
      { runId: run.id, node: this.node.name, stack },
      'A step failed unexpectedly',
    );
    return { code: 'internal_error', message: `The step failed unexpectedly: ${String(thrown)}` };
  }

  private get inputPages(): number[] | undefined {
    return this.frame.inputOf(this.node).pages;
  }

  private failure(error: StepError): Partial<Step> & Pick<Step, 'status'> {
    const payload = { node: this.node.name, code: error.code, message: error.message };
    return { status: 'failed', payload, error, port: ERROR_PORT, pages: this.inputPages };
  }

  private record(fields: Partial<Step> & Pick<Step, 'status'>): void {
    const { now } = this.stretch;
    const before = this.step;
    const isOpen = fields.status === 'running' || fields.status === 'waiting';
    this.stretch.state.record(this.frame, this.node, {
      node: this.node.name,
      position: this.frame.start.position,
      status: fields.status,
      attempts: fields.attempts ?? before?.attempts ?? 1,
      payload: fields.payload ?? null,
      pages: fields.pages,
      metadata: fields.metadata ?? {},
      error: fields.error ?? null,
      port: fields.port ?? null,
      branches: fields.branches,
      startedAt: before?.startedAt ?? this.openedAt,
      finishedAt: isOpen ? null : now,
      credits: fields.credits ?? before?.credits ?? 0,
      request: fields.request,
      wait: fields.wait,
      retryAt: fields.retryAt,
      origin: fields.origin,
    });
  }
}
