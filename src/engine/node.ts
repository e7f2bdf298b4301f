import type { Json, JsonObject } from '../core/json.js';
import type { NodeDescriptor } from '../definition/descriptor.js';
import type { Parcel, Wait } from '../runs/step.js';
import type { OutsideContext } from './outside-context.js';
import type { StepContext } from './step-context.js';

type Later<T> = T | Promise<T>;

export interface Result {
  payload: Json;
  /** Goes under `metadata.<type>`. */
  metadata?: JsonObject | undefined;
  /** The default port unless named. Null fires none, which ends the path. */
  port?: string | null | undefined;
  /** Fires these ports instead, each with its own parcel. */
  branches?: Record<string, Parcel> | undefined;
  /** Narrows the pages that the nodes after it see. Null is all of them. Otherwise the input's are passed on. */
  pages?: number[] | null | undefined;
  credits?: number | undefined;
}

export interface Waiting {
  wait: Wait;
  /** Shown on the step while it waits. */
  metadata?: JsonObject | undefined;
  credits?: number | undefined;
}

export type Outcome = Result | Waiting;

/** What an outside step gives back: its outcome, or a function that makes it in the commit of its record. */
export type OutsideOutcome<Config> = Outcome | ((context: StepContext<Config>) => Later<Outcome>);

export interface Wake {
  /** The payloads of the wait's signals, in their order. Undefined if the time came first. */
  signals: Json[] | undefined;
  state: Json;
}

interface Waits<Config> {
  /** Whether an outside caller may end its wait, through the API or a signed link. */
  resumable?(config: Config): boolean;
  resume?(context: StepContext<Config>, wake: Wake): Later<Outcome>;
  /** The run ended while the step waited. Child runs are cancelled without this. */
  abandon?(context: StepContext<Config>, state: Json): Later<void>;
}

/**
 * Touches only Sheaf's own database, inside the transaction that records the step, so it happens exactly
 * once. It must await nothing else, and a `SheafError` must be thrown before it has written anything.
 */
export interface LocalNode<Config> extends NodeDescriptor<Config>, Waits<Config> {
  kind: 'local';
  run(context: StepContext<Config>): Later<Outcome>;
}

/** Runs between transactions, at least once. */
export interface OutsideNode<Config, Request> extends NodeDescriptor<Config>, Waits<Config> {
  kind: 'outside';
  /** Its work runs in the document pool. Runs queue for that in the database, where they crowd out no other run. */
  heavy?: boolean;
  /** Renders everything that the work needs, as plain JSON. That is committed first, and never rendered again. */
  prepare(context: StepContext<Config>): Later<Request>;
  /** Gives the outcome at once where no outside work is to be done, as in a dry run. */
  shortcut?(request: Request, context: StepContext<Config>): Later<Outcome | undefined>;
  perform(request: Request, context: OutsideContext<Config>): Promise<OutsideOutcome<Config>>;
}

export interface LoopPlan {
  items?: Json[];
  /** Keeps each pass's result for `progress.results`. */
  collect?: boolean;
  /** Holds Store writes, and commits them after this many passes. */
  checkpointEvery?: number;
}

export interface LoopProgress {
  passes: number;
  items: readonly Json[];
  results: Json[];
}

export interface Pass {
  /** The input of the nodes that start the body, and the loop's own payload as the body sees it. */
  payload: Json;
  metadata: JsonObject;
}

export interface LoopNode<Config> extends NodeDescriptor<Config> {
  kind: 'loop';
  hasBody: true;
  plan(context: StepContext<Config>): LoopPlan;
  /** Asked before each pass. After the first, the context's input is the result of the pass before. */
  next(context: StepContext<Config>, progress: LoopProgress): { pass: Pass } | Result;
}

export type NodeDefinition<Config = unknown, Request = unknown> =
  LocalNode<Config> | OutsideNode<Config, Request> | LoopNode<Config>;

export type NodeRegistry = ReadonlyMap<string, NodeDefinition>;

/** One declaration gives a node its types, its validation, its form, its reference page and its behaviour. */
export function defineNode<Config, Request = never>(
  definition: NodeDefinition<Config, Request>,
): NodeDefinition {
  return definition as NodeDefinition;
}

export function registryOf(definitions: NodeDefinition[]): NodeRegistry {
  return new Map(definitions.map((definition) => [definition.type, definition]));
}
