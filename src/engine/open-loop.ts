import type { Json } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { byteLength, payloadTooLarge } from '../core/payload.js';
import type { Spool, Spools } from '../runs/spool.js';
import type { Step } from '../runs/step.js';
import { HeldWrites } from '../stores/held-writes.js';
import type { Author } from '../stores/series-write.js';
import type { Graph, GraphNode } from './compile.js';
import { Frame } from './frame.js';
import type { LoopPlan, Pass } from './node.js';

/** The part of a loop's plan that is kept on its step. The items have a spool of their own. */
export type LoopSettings = Omit<LoopPlan, 'items'>;

interface Cursor extends Pass {
  index: number;
  resultBytes: number;
}

/**
 * A loop that is under way. All that it knows is in spools, so it resumes from its current pass without
 * reading the passes before. A node has one pass open at a time, so its name is enough to name them.
 */
export class OpenLoop {
  readonly items: Spool<Json>;
  readonly results: Spool<Json>;
  readonly steps: Spool<Step>;
  /** The loop that holds the Store writes made in this one: the outermost that holds any. */
  readonly holder: OpenLoop | undefined;
  readonly held: HeldWrites | undefined;
  /** The current pass. There always is one between steps. */
  frame!: Frame;
  private readonly cursors: Spool<Cursor>;
  private resultBytes: number;

  constructor(
    readonly node: GraphNode,
    readonly outer: Frame,
    readonly settings: LoopSettings,
    spools: Spools,
    author: Author,
  ) {
    this.items = spools.get(`items:${node.name}`);
    this.results = spools.get(`results:${node.name}`);
    this.steps = spools.get(`steps:${node.name}`);
    this.cursors = spools.get(`cursor:${node.name}`);
    this.resultBytes = this.cursor?.resultBytes ?? 0;
    this.holder = outer.start.loop?.holder ?? (settings.checkpointEvery === undefined ? undefined : this);
    this.held =
      this.holder === this
        ? new HeldWrites(spools.get(`held:${node.name}`), author, () => this.index)
        : this.holder?.held;
    if (this.cursor) this.openFrame(this.cursor);
  }

  get cursor(): Cursor | undefined {
    return this.cursors.items[0];
  }

  /** The current pass, which is also how many have ended. */
  get index(): number {
    return this.cursor?.index ?? 0;
  }

  /** What `payload.item` and `payload.index` mean in the body: those of the innermost loop that has items. */
  get current(): { item: Json; index: number } | undefined {
    const item = this.items.items[this.index];
    return item === undefined ? this.outer.start.loop?.current : { item, index: this.index };
  }

  beginPass(pass: Pass): void {
    const cursor = {
      payload: pass.payload,
      metadata: pass.metadata,
      index: this.index,
      resultBytes: this.resultBytes,
    };
    this.moveTo(cursor);
    this.openFrame(cursor);
  }

  /** Fails as soon as the results outgrow a payload, rather than after the last item. */
  endPass(result: Json): void {
    if (this.settings.collect) {
      this.resultBytes += byteLength(JSON.stringify(result)) + 1;
      if (this.resultBytes > LIMITS.payloadBytes) {
        throw payloadTooLarge(
          `The list of results, at item ${this.index},`,
          'Set collect to false, or end the body with less.',
        );
      }
      this.results.push(result);
    }
    this.moveTo({ payload: null, metadata: {}, index: this.index + 1, resultBytes: this.resultBytes });
  }

  close(): void {
    for (const spool of [this.items, this.results, this.steps, this.cursors]) spool.clear();
    if (this.holder === this) this.held?.drop();
    this.outer.loops.delete(this.node.name);
  }

  private moveTo(cursor: Cursor): void {
    this.steps.clear();
    this.cursors.clear();
    this.cursors.push(cursor);
  }

  private openFrame({ payload, index }: Cursor): void {
    const input = { payload, pages: this.outer.inputOf(this.node).pages };
    const position = [...(this.outer.start.position ?? []), index];
    this.frame = new Frame(this.node.body as Graph, { input, loop: this, position }, this.steps.items);
  }
}
