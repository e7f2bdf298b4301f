import { z } from 'zod';
import type { JsonObject } from '../../../core/json.js';
import type { StepContext } from '../../../engine/step-context.js';
import type { ScriptCall } from '../../../scripts/call.js';
import { scriptFault } from '../../../scripts/scripts.js';

const USE_OF_NODES = /\bnodes\b(?:\??\.([\w$]+)(?![\w$(])|\[["'](\w+)["']\])?/g;

export function scriptField(description: string) {
  const parses = (source: string, context: z.RefinementCtx) => {
    const message = scriptFault(source);
    if (message) context.addIssue({ code: 'custom', message });
  };
  return z.string().min(1).superRefine(parses).meta({ title: 'Script', description, field: 'script' });
}

/** Undefined if the script uses `nodes` in any way but to name one, and so could reach them all. */
function namesIn(source: string): Set<string> | undefined {
  const names = [...source.matchAll(USE_OF_NODES)].map(([, dotted, quoted]) => dotted ?? quoted);
  return names.every((name) => name !== undefined) ? new Set(names) : undefined;
}

/** The call is journalled, so it holds only the steps that the script could name. */
export function prepareScript(source: string, context: StepContext<unknown>): ScriptCall {
  const { scope, input } = context;
  const named = namesIn(source);
  const nodes: JsonObject = {};
  for (const { step } of context.upstream()) {
    if (!named || named.has(step.node)) nodes[step.node] = scope.root(step.node) ?? null;
  }
  return { source, payload: input, nodes, loop: scope.loop };
}
