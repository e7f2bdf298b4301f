import { describe, expect, it } from 'vitest';
import { EXAMPLE } from '../../src/workflows/drafting/briefing.js';
import { chain, node } from '../support/flows.js';
import { allowing } from '../support/http-fake.js';
import {
  breaksOff,
  connectModel,
  fails,
  modelFake,
  PROVIDERS,
  refuses,
  says,
  writes,
} from '../support/models.js';
import { refusal, served } from '../support/server.js';

const description = 'Keep the totals of large invoices.';
const MISSPELT = EXAMPLE.replace('type: extract', 'type: extrakt');

async function drafting(answers, provider?) {
  const fake = await modelFake((_, count) => answers[count - 1] ?? answers.at(-1), provider);
  const { api, box } = await served('sqlite', { env: allowing(fake) });
  await connectModel(box, fake);
  return { api, box, fake, draft: () => api.draftWorkflow({ body: { description } }) };
}

describe.each(PROVIDERS)('a draft by a model at %s', (provider) => {
  it("is repaired from the validator's errors, and is not saved", async () => {
    const answers = ['nodes: [', MISSPELT, `Here it is:\n\`\`\`yaml\n${EXAMPLE}\n\`\`\`\nEnjoy.`];
    const { api, fake, draft } = await drafting(
      answers.map((text) => writes(text)),
      provider,
    );
    expect(await draft()).toMatchObject({ file: { name: 'Keep invoice totals' }, problems: [], attempts: 3 });
    expect(fake.questions[1].text).toContain('line 1');
    expect(fake.questions[2].text).toMatch(/Keep the totals.*type: extrakt.*node "read".*"extract"/s);
    expect([(await api.listWorkflows()).items, (await api.listStores()).items]).toEqual([[], []]);
  });

  it('fails by name', async () => {
    const { draft } = await drafting(
      [refuses('No.'), breaksOff('sheaf: 1'), fails(429), says(null)],
      provider,
    );
    expect(await refusal(draft())).toMatchObject({ status: 422, code: 'model_refused' });
    expect(await refusal(draft())).toMatchObject({ status: 422, code: 'model_answer_truncated' });
    expect(await refusal(draft())).toMatchObject({ status: 503, code: 'model_rate_limited' });
    expect(await refusal(draft())).toMatchObject({ status: 422, code: 'draft_failed' });
  });
});

it.each([
  ['comes out worse', writes('I give up.'), 3],
  ['fails', fails(503), 1],
])('the best draft is given with its problems when the repair %s', async (_, repair, attempts) => {
  const { draft } = await drafting([writes(MISSPELT), repair]);
  expect(await draft()).toMatchObject({ problems: [{ node: 'read' }], attempts });
});

it('a missing store is for the model to declare, and a missing connection for a person to add', async () => {
  const lacking = chain({ keep: node('saveToStore', { store: 'bills', key: 'k', data: {} }) });
  const calling = chain({ call: node('http', { url: '/bills', connection: 'ERP' }) });
  const { draft } = await drafting([says(lacking), says(calling)]);
  expect(await draft()).toMatchObject({ problems: [{ node: 'call', unbound: true }], attempts: 2 });
});

it("the model is told every node type and the workspace's names, and no connection's settings", async () => {
  const { api, box, fake, draft } = await drafting([writes(EXAMPLE)]);
  const settings = { baseUrl: 'https://erp.example', token: 'a-secret-token' };
  await api.createConnection({ body: { name: 'Ledger', type: 'http', settings } });
  await draft();
  const [{ system }] = fake.questions;
  for (const { type, category } of box.app.nodes.values())
    expect(system).toContain(`\n${type} (${category})`);
  expect(system).toContain('{"name":"Ledger","type":"http"}');
  expect(system).not.toMatch(/erp\.example|a-secret-token|\[object Object\]/);
});
