import { api } from '../api/client.js';
import { formOf } from '../api/upload.js';

const STARTER = {
  sheaf: 1,
  name: 'Read invoices',
  description: 'Reads the fields and lines of each invoice.',
  nodes: {
    upload: { type: 'upload' },
    read: { type: 'extract', after: 'upload', config: { schema: 'invoice' } },
  },
};

/** Runs the file through the smallest workflow that reads an invoice, which is made if need be. */
export async function readFirstInvoice(file: File) {
  const { items } = await api.listWorkflows({ query: { limit: 1000 } });
  const existing = items.find(({ name }) => name === STARTER.name);
  const { slug, activeVersion } = existing ?? (await api.createWorkflow({ body: { file: STARTER } }));
  if (activeVersion === null) await api.activateWorkflow({ params: { slug }, body: {} });
  return api.startRun({ params: { slug }, body: null, form: formOf(file) });
}
