import type { WorkflowDetail, WorkflowListing, WorkflowSummary } from '../../../src/api/workflows.js';
import type { JsonObject } from '../../../src/core/json.js';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { api } from '../api/client.js';
import { formOf } from '../api/upload.js';
import { type ChosenConnections, withConnections } from './connections.js';
import type { Example } from './examples.js';
import { fetchSample, samplesAt } from './samples.js';

/** Samples build on those before them. A run that takes longer than this is waiting for someone. */
const SAMPLE_WAIT_SECONDS = 3;

/** The workflow that each of the example's files became. One that cannot run yet is left as a draft. */
export type Added = Map<string, WorkflowSummary>;

export async function addExample({ id: own, parts }: Example, chosen: ChosenConnections): Promise<Added> {
  const { items } = await api.listWorkflows({ query: { limit: 1000 } });
  const added: Added = new Map();
  for (const { id, file } of parts) {
    const existing = items.find(({ name }) => name === file.name);
    const bound = withConnections(file, chosen);
    if (existing && isUntouchedDraft(existing, file))
      added.set(id, await activated(await overwrite(existing, bound)));
    // The other files are called by name, so a second copy of one would never be used.
    else if (existing && id !== own) added.set(id, existing);
    else added.set(id, await activated(await create(bound)));
  }
  return added;
}

/** The example as it was added before its connection existed. */
function isUntouchedDraft(
  { valid, activeVersion, latestVersion, description }: WorkflowListing,
  file: WorkflowFile,
): boolean {
  return !valid && activeVersion === null && latestVersion === 1 && description === file.description;
}

async function create(file: WorkflowFile): Promise<WorkflowDetail> {
  return (await api.importWorkflow({ body: { source: JSON.stringify(file), createStores: true } })).workflow;
}

function overwrite({ slug }: WorkflowSummary, file: WorkflowFile): Promise<WorkflowDetail> {
  return api.saveWorkflow({
    params: { slug },
    body: { file: { ...file, stores: undefined } as unknown as JsonObject },
  });
}

async function activated(workflow: WorkflowDetail): Promise<WorkflowSummary> {
  if (workflow.problems.length > 0) return workflow;
  return api.activateWorkflow({ params: { slug: workflow.slug }, body: {} });
}

export async function runSamples({ id, samples, rows = [], input }: Example, added: Added): Promise<void> {
  for (const { store, file, keyColumn } of rows) {
    for (const sample of samplesAt(file)) {
      // A store of that name may be in use already, so no row of it is overwritten.
      const query = { keyColumn, mode: 'insert' as const };
      await api.importEntries({ params: { slug: store }, query, form: formOf(await fetchSample(sample)) });
    }
  }
  const on = (part: string) => ({
    params: { slug: added.get(part)?.slug ?? part },
    query: { wait: SAMPLE_WAIT_SECONDS },
  });
  for (const sample of samples)
    await api.startRun({ ...on(sample.part), body: null, form: formOf(await fetchSample(sample)) });
  if (input !== undefined) await api.startRun({ ...on(id), body: input });
}
