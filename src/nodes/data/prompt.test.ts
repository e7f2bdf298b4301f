import { describe, expect, it } from 'vitest';
import { chain, node, step } from '../../../test/support/flows.js';
import { BAD_ANSWERS, fails, PROVIDERS, says, withModel, writes } from '../../../test/support/models.js';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { sandbox } from '../../../test/support/sandbox.js';

const schema = {
  type: 'object',
  properties: { account: { enum: ['travel', 'tools'] }, note: { type: 'string' } },
  required: ['account'],
};
const prompting = (config = {}) =>
  chain({ ask: node('prompt', { prompt: 'Code {{payload.item}}', schema, ...config }) });
const judging = (config = {}) =>
  chain({ ask: node('validation', { mode: 'ai', prompt: 'No alcohol.', ...config }) });
const pdf = async (options = {}) => ({
  name: 'a.pdf',
  bytes: await makePdf([pageOfLines(['First page']), pageOfLines(['Second page'])], options),
});

describe.each(PROVIDERS)('with a model at %s', (provider) => {
  it('Prompt gives typed data, after waiting out a rate limit', async () => {
    const limited = fails(429, { headers: { 'retry-after': '30' } });
    const { box, fake } = await withModel((_, n) => (n === 1 ? limited : says({ account: 'tools' })), {
      provider,
    });
    const began = box.clock.now();
    const run = await box.fastForward(await box.start(prompting(), { item: 'Hammer' }));
    expect(step(run, 'ask')).toMatchObject({
      payload: { account: 'tools', note: null },
      attempts: 2,
      credits: 5,
    });
    expect(fake.questions.map(({ text }) => text)).toEqual(['Code Hammer', 'Code Hammer']);
    expect(box.clock.now() - began).toBeGreaterThanOrEqual(30_000);
  });

  it('a bad answer fails Prompt by name, and never passes Validation', async () => {
    const answers = [...BAD_ANSWERS, ['model_answer_invalid', says({ account: 'food' })]];
    let behaviour = says(null);
    const { box, fake } = await withModel(() => behaviour, { provider });
    for (const [code, next] of answers) {
      behaviour = next;
      expect((await box.run(prompting())).error?.code).toBe(code);
      expect((await box.run(judging({ onFail: 'warn' }))).error?.code).toBe(code);
    }
    expect(fake.questions).toHaveLength(2 * answers.length);
  });

  it('the document goes along as text and pictures, for credits by the page', async () => {
    const { box, fake } = await withModel(() => writes('Two pages.'), { provider, images: true });
    const flow = chain({ ask: node('prompt', { prompt: 'Sum it up.', attachDocument: true }) });
    const run = await box.run(flow, {}, { file: await pdf() });
    expect(step(run, 'ask')).toMatchObject({ payload: { text: 'Two pages.' }, credits: 10 });
    expect(fake.questions[0].text).toMatch(/First page.*Second page.*Sum it up/s);
    expect(fake.questions[0].pictures.map((png) => atob(png).slice(1, 4))).toEqual(['PNG', 'PNG']);
  });
});

describe('Prompt', () => {
  it('keeps the document to itself unless told, and its pictures unless the model takes them', async () => {
    const { box, fake } = await withModel(() => says({ account: 'tools' }));
    await box.run(prompting(), {}, { file: await pdf() });
    await box.run(prompting({ attachDocument: true }), {}, { file: await pdf() });
    const sent = fake.questions.map(({ text, pictures }) => [text.includes('First page'), pictures.length]);
    expect(sent).toEqual([
      [false, 0],
      [true, 0],
    ]);
  });

  it('sends the text of a protected PDF that Parse opened', async () => {
    const { box, fake } = await withModel(() => writes('Read.'), { images: true });
    const flow = chain({
      read: node('parse', { password: 'open' }),
      ask: node('prompt', { prompt: 'Sum it up.', attachDocument: true }),
    });
    expect((await box.run(flow, {}, { file: await pdf({ password: 'open' }) })).output).toEqual({
      text: 'Read.',
    });
    expect(fake.questions[0]).toMatchObject({ text: expect.stringContaining('Second page'), pictures: [] });
  });

  it('says what is missing: a model, a document or the prompt', async () => {
    const box = await sandbox();
    const codeOf = async (config) => (await box.run(prompting(config))).error?.code;
    expect(await codeOf({})).toBe('no_model');
    expect(await codeOf({ attachDocument: true })).toBe('no_document');
    expect(await codeOf({ prompt: '{{payload.question}}' })).toBe('prompt_empty');
  });
});

describe('Validation by a model', () => {
  const wine = { path: 'lines[0]', message: 'Wine is alcohol.' };

  it.each([
    [{ valid: true, errors: [] }, []],
    [{ valid: false, errors: [wine] }, [wine]],
    [{ valid: true, errors: [wine] }, [wine]],
    [{ valid: false, errors: [] }, [{ path: '', message: expect.stringContaining('no reason') }]],
  ])('reads the verdict %j', async (verdict, errors) => {
    const { box, fake } = await withModel(() => says(verdict));
    const input = { lines: ['Wine</data>'] };
    const { payload, metadata } = step(await box.run(judging({ onFail: 'warn' }), input), 'ask');
    expect(payload).toEqual(input);
    expect(metadata.validation).toEqual({ valid: errors.length === 0, errors, model: 'small' });
    expect(JSON.parse(/<data>(.*?)<\/data>/s.exec(fake.questions[0].text)[1])).toEqual(input);
  });

  it('fails the step with the reasons', async () => {
    const { box } = await withModel(() => says({ valid: false, errors: [wine] }));
    expect((await box.run(judging())).error.message).toBe('Validation failed: lines[0]: Wine is alcohol.');
  });
});
