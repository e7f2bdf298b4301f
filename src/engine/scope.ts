import { v4 } from 'uuid';
import { isoTime } from '../core/clock.js';
import type { Json, JsonObject } from '../core/json.js';
import type { Scope } from '../expressions/scope.js';
import type { Step } from '../runs/step.js';
import type { GraphNode } from './compile.js';
import type { FirstTry } from './first-tries.js';
import type { Frame } from './frame.js';
import type { Stretch } from './stretch.js';

/** What expressions see from one place in a run. */
export class RunScope implements Scope {
  private uuids = 0;

  constructor(
    private readonly stretch: Stretch,
    private readonly frame: Frame,
    private readonly payload: Json,
    private readonly moment: FirstTry,
    /** None for the run's output. */
    private readonly node?: GraphNode,
  ) {}

  get loop() {
    return this.frame.start.loop?.current;
  }

  root(name: string): Json | undefined {
    switch (name) {
      case 'payload':
        return this.payload;
      case 'document':
        return this.stretch.state.document;
      case 'run':
        return this.runRoot();
      case 'now':
        return isoTime(this.moment.now);
      case 'uuid':
        return this.nextUuid();
      default:
        return nodeRoot(this.frame, name);
    }
  }

  /** Nobody can guess it, but a retry of the step gets it again. */
  private nextUuid(): string {
    if (!this.node) return v4();
    const digest = this.stretch.fingerprint(this.frame, this.node, ['uuid', this.uuids++]);
    return v4({ random: Buffer.from(digest, 'base64url') });
  }

  private runRoot(): JsonObject {
    const { run, slug } = this.stretch.state;
    return {
      id: this.moment.runId,
      workflow: slug,
      version: run.version,
      trigger: run.trigger,
      dryRun: run.dry_run === 1,
      createdAt: isoTime(run.created_at),
      parentId: run.parent_id,
      retryOf: run.retry_of,
      url: this.stretch.services.links.toRun(this.moment.runId),
      resumeUrls: this.resumeUrls(),
    };
  }

  /** A link for each step in sight that can be called. In a loop, each item has its own. */
  private resumeUrls(): JsonObject {
    const { services } = this.stretch;
    const urls: JsonObject = {};
    for (let frame: Frame | undefined = this.frame; frame; frame = frame.start.loop?.outer) {
      for (const { name, definition, config } of frame.graph.nodes) {
        if (definition.kind === 'loop' || !definition.resumable?.(config)) continue;
        urls[name] = services.links.toResume({
          runId: this.moment.runId,
          node: name,
          position: frame.start.position ?? [],
        });
      }
    }
    return urls;
  }
}

function nodeRoot(frame: Frame, name: string): JsonObject | undefined {
  const step = frame.steps.get(name);
  if (step) return viewOf(step);
  const { loop } = frame.start;
  if (!loop?.cursor) return undefined;
  if (loop.node.name !== name) return nodeRoot(loop.outer, name);
  const { payload, metadata } = loop.cursor;
  return { success: true, payload, metadata: { [loop.node.definition.type]: metadata }, error: null };
}

export function viewOf({ status, payload, metadata, error }: Step): JsonObject {
  return { success: status === 'completed', payload, metadata, error: error && { ...error } };
}
