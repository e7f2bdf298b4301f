import type { WorkflowDraft } from '../../api/workflows.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import type { Catalogue } from '../../definition/descriptor.js';
import { describeProblem, InvalidWorkflowError, type Problem } from '../../definition/problem.js';
import type { Resources } from '../../definition/resources.js';
import { readSource } from '../../definition/source.js';
import { validate } from '../../definition/validate.js';
import { askModel } from '../../models/ask.js';
import { type ModelServices, requireModel } from '../../models/model.js';
import type { Desk } from '../editing.js';
import { savableFile } from '../savable.js';
import { briefing } from './briefing.js';

interface Wish {
  description: string;
  connection?: string | undefined;
}

interface Attempt {
  source: string;
  /** Undefined if the editor could not open it. */
  file: JsonObject | undefined;
  problems: Problem[];
}

const MOST_ATTEMPTS = 3;
const MOST_PROBLEMS_SHOWN = 20;
const FENCED = /^```\w*\r?\n([\s\S]*?)^```/m;

/** Has a model write a workflow and mend what the validator finds. Gives the best attempt, and saves nothing. */
export async function draftWorkflow(
  services: Desk & ModelServices,
  workspaceId: string,
  { description, connection }: Wish,
  signal: AbortSignal,
): Promise<WorkflowDraft> {
  const { db, workflows } = services;
  const model = await requireModel(services, workspaceId, connection);
  const resources = await workflows.resources(db.read, workspaceId);
  const instructions = briefing(workflows.catalogue, resources);
  const attempts: Attempt[] = [];
  while (attempts.length < MOST_ATTEMPTS) {
    const last = attempts.at(-1);
    if (last && faultsOf(last).length === 0) break;
    const text = last ? repairRequest(description, last) : description;
    try {
      const answer = String(await askModel(model, { instructions, text, signal }));
      attempts.push(examine(FENCED.exec(answer)?.[1] ?? answer, workflows.catalogue, resources));
    } catch (error) {
      // A draft with a mistake in it is worth more than the news that its repair failed.
      if (error instanceof SheafError && attempts.some(({ file }) => file)) break;
      throw error;
    }
  }
  return bestOf(attempts);
}

function examine(source: string, catalogue: Catalogue, resources: Resources): Attempt {
  const { value, problems, locate } = readSource(source);
  if (value === undefined) return { source, file: undefined, problems };
  try {
    // The editor lays the nodes out better than a model does.
    const { layout: _layout, ...file } = savableFile(value, catalogue, locate) as JsonObject;
    return { source, file, problems: validate(file, catalogue, resources) };
  } catch (error) {
    if (!(error instanceof InvalidWorkflowError)) throw error;
    return { source, file: undefined, problems: error.problems };
  }
}

/** What the model can mend. It can declare a store, but only a person can add a connection or a workflow. */
function faultsOf({ problems }: Attempt): Problem[] {
  return problems.filter(({ unbound, path }) => !unbound || path.at(-1) === 'store');
}

function listOf(attempt: Attempt): string {
  return faultsOf(attempt).slice(0, MOST_PROBLEMS_SHOWN).map(describeProblem).join('\n');
}

function repairRequest(description: string, attempt: Attempt): string {
  return [
    description,
    `You wrote this file:\n${attempt.source}`,
    `It has these problems:\n${listOf(attempt)}`,
    'Answer with the whole file, mended.',
  ].join('\n\n');
}

function bestOf(attempts: Attempt[]): WorkflowDraft {
  const [best] = attempts.filter(({ file }) => file).sort((a, b) => faultsOf(a).length - faultsOf(b).length);
  if (best?.file) {
    const problems = best.problems.map(({ path, ...problem }) => ({ ...problem, path: [...path] }));
    return { file: best.file, problems, attempts: attempts.length };
  }
  const what = `The model wrote no workflow file in ${attempts.length} attempts.`;
  const fix = 'Describe it in other words, or try a stronger model.';
  throw new SheafError('draft_failed', `${what} ${fix}\n${attempts.slice(-1).map(listOf)}`);
}
