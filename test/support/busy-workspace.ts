import nodemailer from 'nodemailer';
import { vi } from 'vitest';
import { exampleFile, exampleFlow } from './examples.js';
import { chain, node } from './flows.js';
import { formOf } from './server.js';

const INVOICES = [
  '2026-01-12-alderbrook',
  '2026-01-20-kestrelmoor',
  '2026-02-09-alderbrook',
  '2026-02-17-kestrelmoor',
  '2026-03-09-alderbrook',
].map((name) => exampleFile(`invoices/${name}.pdf`));

const APPROVAL = {
  sheaf: 1,
  name: 'Approve invoices',
  description: 'Reads each invoice that comes by mail, and asks a person.',
  nodes: {
    mail: { type: 'email' },
    read: node('extract', { schema: 'invoice' }, { after: 'mail' }),
    approve: node('review', { instructions: 'Check the order number and the total.' }, { after: 'read' }),
  },
};

const GATHER = {
  key: '{{payload.po}}',
  role: '{{payload.role}}',
  id: '{{payload.id}}',
  roles: ['order', 'slip', 'invoice'],
};

/** Puts something on every screen, and gives what the addresses of the detail screens need. */
export async function fillWorkspace(api, smtpPort: number) {
  const runs = await watchPrices(api);
  const review = await mailInvoices(api, smtpPort);
  await gatherOrders(api);
  await fillSettings(api);
  const [{ key }] = (await api.listRows({ params: { slug: 'prices' } })).items;
  return { ...runs, review, key };
}

async function activate(api, file) {
  const { slug } = await api.createWorkflow({ body: { file } });
  await api.activateWorkflow({ params: { slug }, body: {} });
  return { slug };
}

async function watchPrices(api) {
  const flow = exampleFlow('price-watch');
  for (const [name, store] of Object.entries(flow.stores))
    await api.createStore({ body: { name, ...store } });
  const params = await activate(api, flow);
  const send = (name, bytes) => api.startRun({ params, query: { wait: 60 }, form: formOf(name, bytes) });
  const failedRun = await send('cut-short.pdf', INVOICES[0].bytes.subarray(0, 400));
  const runs = [];
  for (const { name, bytes } of INVOICES) runs.push(await send(name, bytes));
  return { run: runs.at(-1), failedRun };
}

/** One review is corrected, which teaches something. The others stay open. */
async function mailInvoices(api, port: number) {
  const { address } = await api.getMailSetup({ params: await activate(api, APPROVAL) });
  const attachments = INVOICES.slice(0, 3).map(({ name, bytes }) => ({ filename: name, content: bytes }));
  const transport = nodemailer.createTransport({ host: '127.0.0.1', port });
  await transport.sendMail({ from: 'billing@example.com', to: address, subject: 'Invoices', attachments });
  const allOpen = async () => {
    const { items } = await api.listReviews({ query: { status: 'pending' } });
    return items.length === attachments.length && items;
  };
  const [first, second] = await vi.waitUntil(allOpen, { timeout: 60_000 });
  const data = { ...first.data, poNumber: first.data.invoiceNumber };
  await api.approveReview({ params: { id: first.id }, body: { data } });
  return second;
}

async function gatherOrders(api) {
  const params = await activate(api, chain({ meet: node('correlate', GATHER) }, { name: 'Gather orders' }));
  const deposit = (body) => api.startRun({ params, query: { wait: 30 }, body });
  await deposit({ po: 'PO-7731', role: 'order', id: 'PO-7731' });
  await deposit({ po: 'PO-7740', role: 'slip', id: '5502' });
  await api.startRun({ params, body: { po: 'PO-7731', role: 'invoice', id: 'INV-204' } });
}

async function fillSettings(api) {
  await api.createKey({ body: { name: 'Scanner', role: 'trigger' } });
  await api.createKey({ body: { name: 'Reports', role: 'viewer' } });
  await api.rotateSigningKey();
  const settings = { host: '127.0.0.1', port: 2525, from: 'sheaf@example.com' };
  await api.createConnection({ body: { name: 'Outgoing mail', type: 'smtp', settings } });
  await api.invite({ body: { email: 'reviewer@example.com', role: 'reviewer' } });
}
