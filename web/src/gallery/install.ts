import { api } from '../api/client.js';
import { formOf } from '../api/upload.js';
import { EXAMPLES, type Example } from './examples.js';
import { fetchSample, samplesAt } from './samples.js';

/** Samples build on those before them. A run that takes longer than this is waiting for someone. */
const SAMPLE_WAIT_SECONDS = 3;

export async function addExample({ source, needs = [] }: Example) {
  for (const needed of EXAMPLES.filter(({ id }) => needs.includes(id))) await addIfMissing(needed);
  return api.importWorkflow({ body: { source, createStores: true } });
}

async function addIfMissing(example: Example): Promise<void> {
  const { items } = await api.listWorkflows({ query: { limit: 1000 } });
  if (items.some(({ name }) => name === example.name)) return;
  const { slug, problems } = (await addExample(example)).workflow;
  if (problems.length === 0) await api.activateWorkflow({ params: { slug }, body: {} });
}

export async function runSamples({ samples, rows = [], input }: Example, slug: string): Promise<void> {
  for (const { store, file, keyColumn } of rows) {
    for (const sample of samplesAt(file)) {
      // A store of that name may be in use already, so no row of it is overwritten.
      const query = { keyColumn, mode: 'insert' as const };
      await api.importEntries({ params: { slug: store }, query, form: formOf(await fetchSample(sample)) });
    }
  }
  const start = { params: { slug }, query: { wait: SAMPLE_WAIT_SECONDS } };
  for (const sample of samples)
    await api.startRun({ ...start, body: null, form: formOf(await fetchSample(sample)) });
  if (input !== undefined) await api.startRun({ ...start, body: input });
}
