import { describe, expect, it } from 'vitest';
import { chain, node, step } from '../../../../test/support/flows.js';
import {
  BAD_ANSWERS,
  breaksOff,
  connectModel,
  fails,
  PROVIDERS,
  says,
  withModel,
} from '../../../../test/support/models.js';
import { pageOfLines } from '../../../../test/support/pdf.js';
import { DIALECTS, sandbox } from '../../../../test/support/sandbox.js';
import { scanOfPage } from '../../../../test/support/scan.js';

const NOTE = 'Invoice number: RE-4711\n\nOur people worked aboard the Marigold.';
const schema = {
  type: 'object',
  properties: { invoiceNumber: { type: 'string' }, vessel: { type: 'string' } },
  required: ['invoiceNumber', 'vessel'],
};
const ANSWER = { invoiceNumber: 'RE-4711', vessel: 'Marigold' };

const flow = (config = {}) => chain({ read: node('extract', { schema, ...config }) });
const fileOf = (bytes = NOTE) => ({ file: { name: 'a', bytes } });

async function read(box, config = {}, bytes = NOTE) {
  const record = step(await box.fastForward(await box.start(flow(config), {}, fileOf(bytes))), 'read');
  return { ...record, ...record.metadata?.extract };
}

describe.each(PROVIDERS)('Extract with a model at %s', (provider) => {
  it('fills in what the built-in reader missed, with its place, after a rate limit', async () => {
    const { box, fake } = await withModel((_, n) => (n === 1 ? fails(429) : says(ANSWER)), { provider });
    const result = await read(box, { hints: 'Vessels have flower names.' });
    expect(result).toMatchObject({ payload: ANSWER, source: 'model', credits: 5, attempts: 2 });
    expect(result.fields.vessel).toMatchObject({ verified: false, page: 1, box: expect.any(Array) });
    expect(fake.questions[1].system).toContain('flower names');
    expect(fake.questions[1].text).toContain('Marigold');
  });

  it('fails by name on a bad answer, or with auto keeps the built-in reading, and keeps no bad answer', async () => {
    let behaviour = says(null);
    const { box } = await withModel(() => behaviour, { provider });
    const answers = [
      ...BAD_ANSWERS,
      ['model_answer_invalid', says({ vessel: 7 })],
      ['model_rate_limited', fails(429)],
    ];
    for (const [code, next] of answers) {
      behaviour = next;
      expect((await read(box, { engine: 'model' })).error?.code).toBe(code);
      const kept = {
        payload: { invoiceNumber: 'RE-4711', vessel: null },
        source: 'builtin',
        modelError: { code },
      };
      expect(await read(box)).toMatchObject(kept);
    }
    behaviour = says(ANSWER);
    expect((await read(box)).payload).toEqual(ANSWER);
  });

  it('reads a preset, with both tax rates of the second page', async () => {
    const taxes = [
      { rate: 19, base: 100, amount: 19 },
      { rate: 7, base: 200, amount: 14 },
    ];
    const answer = { subtotal: 300, tax: 33, total: 333, taxes, remark: 'not in the schema' };
    const { box } = await withModel(() => says(answer), { provider });
    const text = `${NOTE}\fAlpha  300.00\nBeta 19%  100.00  19.00\nBeta 7%  200.00  14.00\nGamma  33.00\nDelta  333.00`;
    const { payload, fields, credits } = await read(box, { schema: 'invoice', engine: 'model' }, text);
    expect(payload).toMatchObject({ tax: 33, taxes, dueDate: null, lines: [] });
    expect(payload).not.toHaveProperty('remark');
    expect([fields.total.verified, fields['taxes[1].amount'].page, credits]).toEqual([true, 2, 10]);
  });
});

it.each(DIALECTS)('asks once for the same file and schema, even at the same time, on %s', async (dialect) => {
  const { box, fake } = await withModel(() => says(ANSWER), { dialect });
  const workflow = await box.apply(flow());
  const runs = await Promise.all([1, 2, 3].map(() => box.run(workflow, {}, fileOf())));
  expect(runs.map((run) => step(run, 'read').credits).sort()).toEqual([0, 0, 5]);
  expect(await read(await box.restart())).toMatchObject({ payload: ANSWER, credits: 0 });
  expect(fake.questions).toHaveLength(1);
});

describe('the choice of engine', () => {
  it('asks again for another schema, other hints or the connection that is named', async () => {
    const { box, fake } = await withModel(() => says(ANSWER));
    await connectModel(box, fake, { model: 'large', default: false }, 'second');
    for (const config of [
      {},
      { extraFields: { port: { type: 'string' } } },
      { hints: 'Ships.' },
      { connection: 'second' },
    ])
      await read(box, config);
    expect(fake.requests.map((request) => request.json().model)).toEqual([
      'small',
      'small',
      'small',
      'large',
    ]);
  });

  it('asks nothing with builtin, or when all is verified', async () => {
    const { box, fake } = await withModel(() => says(ANSWER));
    expect((await read(box, { engine: 'builtin' })).source).toBe('builtin');
    expect((await read(box, {}, 'Invoice number: RE-4711\nVessel: Marigold')).payload).toEqual(ANSWER);
    expect(fake.requests).toEqual([]);
  });

  it('needs no model for auto, and says so for model', async () => {
    const box = await sandbox();
    expect(await read(box)).toMatchObject({ source: 'builtin', credits: 0 });
    expect((await read(box, { engine: 'model' })).error.code).toBe('no_model');
  });

  it('leaves a required field that is absent to a review', async () => {
    const { box } = await withModel(() => says({ invoiceNumber: 'RE-4711', vessel: null }));
    const nodes = {
      read: node('extract', { schema, engine: 'model' }),
      look: node('review', { when: 'unverified' }),
    };
    const run = await box.run(chain(nodes), {}, fileOf());
    expect([run.status, step(run, 'read').payload.vessel]).toEqual(['waiting', null]);
  });

  it('shows a picture with no text to a model that takes images, and verifies none of it', async () => {
    const { box, fake } = await withModel(() => says(ANSWER), { images: true });
    await connectModel(box, fake, { default: false }, 'blind');
    const scan = await scanOfPage(pageOfLines(['RE-4711 Marigold'], 30));
    expect((await read(box, { ocr: 'never', connection: 'blind' }, scan)).error.code).toBe(
      'document_no_text',
    );
    const { payload, fields } = await read(box, { ocr: 'never' }, scan);
    expect([payload, fields.vessel.verified]).toEqual([ANSWER, false]);
    expect(fake.questions.map(({ pictures }) => pictures.length)).toEqual([1]);
  });
});

describe('a long document', () => {
  const rows = { type: 'array', items: { type: 'object', properties: { code: { type: 'string' } } } };
  const config = { engine: 'model', schema: { type: 'object', properties: { rows } } };
  const codes = (count) => Array.from({ length: count }, (_, at) => `K-${at}`);
  const rowsIn = ({ text }) => (text.match(/K-\d+/g) ?? []).map((code) => ({ code }));
  const codesOf = ({ payload }) => payload.rows.map(({ code }) => code);

  it('goes in parts, and a retry asks only for those that it lacks', async () => {
    const { box, fake } = await withModel((question, n) =>
      n === 2 ? fails(503) : says({ rows: rowsIn(question) }),
    );
    expect(codesOf(await read(box, config, codes(20).join('\f')))).toEqual(codes(20));
    expect(fake.questions.map((question) => rowsIn(question).length)).toEqual([8, 8, 8, 4]);
  });

  it('is halved until the answers fit', async () => {
    const answer = (rows) => (rows.length > 2 ? breaksOff('{"rows": [') : says({ rows }));
    const { box, fake } = await withModel((question) => answer(rowsIn(question)));
    const result = await read(box, config, codes(7).join('\f'));
    expect([codesOf(result), result.credits]).toEqual([codes(7), 35]);
    const asked = fake.questions.length;
    await read(box, config, codes(7).join('\f'));
    expect(fake.questions).toHaveLength(asked);
  });

  it("repeats a worksheet's headings in each part", async () => {
    const { box, fake } = await withModel((question) => says({ rows: rowsIn(question) }));
    const csv = ['Code,What', ...codes(600).map((code) => `${code},A rather long description`)].join('\n');
    expect(codesOf(await read(box, config, csv))).toEqual(codes(600));
    expect(fake.questions.map(({ text }) => text.includes('Code\tWhat'))).toEqual([true, true]);
  });
});
