import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { allowing, httpFake } from '../../test/support/http-fake.js';
import {
  breaksOff,
  connectModel,
  fails,
  modelFake,
  PROVIDERS,
  refuses,
  says,
  writes,
} from '../../test/support/models.js';
import { sandbox } from '../../test/support/sandbox.js';
import { Network } from '../net/network.js';
import { askModel } from './ask.js';
import { testModel } from './probe.js';
import { baseUrlOf } from './providers.js';

const schema = {
  type: 'object',
  properties: {
    total: { type: 'number', minimum: 0 },
    code: { type: 'string', pattern: '^[A-Z]+$', maxLength: 3 },
    kind: { enum: ['bill', 'slip'] },
  },
  required: ['total'],
};

function ask(fake, question = {}, settings = {}, allowHosts = [fake.host]) {
  const network = new Network({ allowHosts });
  onTestFinished(() => network.close());
  const model = { settings: { ...fake.settings, ...settings }, network };
  return askModel(model, { instructions: 'Read.', text: 'Total 5', schema, ...question });
}

describe.each(PROVIDERS)('a model at %s', (provider) => {
  const doing = (behaviour) => modelFake(() => behaviour, provider);

  it('gets the text, the pictures and a schema that it accepts, and absent values are null', async () => {
    const fake = await doing(says({ total: 5, code: null }));
    expect(await ask(fake, { pictures: [Buffer.from('png')] })).toEqual({ total: 5, code: null, kind: null });
    const [question] = fake.questions;
    expect(question).toMatchObject({ text: 'Total 5', pictures: [btoa('png')] });
    expect(Object.keys(question.schema.properties)).toEqual(['total', 'code', 'kind']);
    expect(question.system).toContain('^[A-Z]+$');
  });

  it.each([
    ['a list', { type: 'array', items: { type: 'number' } }, [1, 2]],
    ['an open object', { type: 'object' }, { any: 1 }],
    ['a choice', { properties: { a: { oneOf: [{ type: 'number' }, { type: 'string' }] } } }, { a: 1 }],
  ])('answers for %s, which it cannot be held to', async (_, schema, value) => {
    const fake = await doing(writes(`Here it is:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``));
    expect(await ask(fake, { schema })).toEqual(value);
  });

  it.each([
    ['model_refused', refuses('I cannot help with that.')],
    ['model_answer_truncated', breaksOff('{"total": 5')],
    ['model_answer_truncated', breaksOff('{"total": 5}')],
    ['model_answer_not_json', writes('{"total": 5,,')],
    ['model_answer_empty', says(null)],
    ['model_answer_empty', writes('')],
    ['model_answer_invalid', says({ total: null })],
    ['model_answer_invalid', says({ total: -1 })],
    ['model_quota_exceeded', fails(429, { code: 'insufficient_quota' })],
    ['model_quota_exceeded', fails(429, { code: 'enforced_spend_limit_reached' })],
    ['model_input_too_long', fails(400, { code: 'exceed_context_size_error' })],
    ['model_request_rejected', fails(404)],
  ])('fails for good with %s', async (code, behaviour) => {
    await expect(ask(await doing(behaviour))).rejects.toMatchObject({ code, transient: false });
  });

  it.each([
    ['model_rate_limited', 429],
    ['model_unavailable', 503],
    ['model_unavailable', 529],
  ])('fails for now with %s on %i, after one request', async (code, status) => {
    const fake = await doing(fails(status, { headers: { 'retry-after': '30' } }));
    await expect(ask(fake)).rejects.toMatchObject({ code, transient: true, retryAfterMs: 30_000 });
    expect(fake.requests).toHaveLength(1);
  });

  it('does not repeat a rejected key', async () => {
    const error = await ask(await doing(says({})), {}, { apiKey: 'a-mistyped-key' }).catch(
      (thrown) => thrown,
    );
    expect(error.code).toBe('model_key_rejected');
    expect(error.message).toContain('Incorrect API key: [secret]');
  });

  it("never sends a key from the server's environment", async () => {
    for (const name of ['OPENAI', 'ANTHROPIC', 'GOOGLE_GENERATIVE_AI'])
      vi.stubEnv(`${name}_API_KEY`, 'own-key');
    onTestFinished(() => void vi.unstubAllEnvs());
    const fake = await doing(says({}));
    await expect(ask(fake, {}, { apiKey: undefined })).rejects.toMatchObject({ code: 'model_key_rejected' });
    expect(JSON.stringify(fake.requests[0].headers)).not.toContain('own-key');
  });

  it('is not reached at a private address that is not allowed', async () => {
    const fake = await doing(says({ total: 5 }));
    await expect(ask(fake, {}, {}, [])).rejects.toThrow('SHEAF_ALLOW_HOSTS');
    expect(fake.requests).toEqual([]);
  });

  it('is told from a server that is something else', async () => {
    const page = await httpFake(() => [200, '<html>Welcome</html>']);
    const settings = { provider, baseUrl: page.url, model: 'm' };
    await expect(ask(page, {}, settings)).rejects.toMatchObject({ code: 'model_reply_unreadable' });
  });

  it('can be tested', async () => {
    const fake = await modelFake((_, count) => (count === 1 ? says({ ready: true }) : fails(503)), provider);
    const box = await sandbox('sqlite', { env: allowing(fake) });
    const { id } = await connectModel(box, fake);
    expect(await testModel(box.app, box.workspaceId, id)).toMatchObject({ ok: true });
    expect(await testModel(box.app, box.workspaceId, id)).toEqual({
      ok: false,
      message: `${fake.host} answered 503: "Not now.".`,
    });
  });
});

it('notices that a server silently dropped part of the question', async () => {
  const fake = await modelFake(() => writes('{"total": 5}', { tokensRead: 2048 }));
  await expect(ask(fake, { text: 'word '.repeat(6000) })).rejects.toThrow('OLLAMA_CONTEXT_LENGTH');
});

it("leaves out a local model's thinking", async () => {
  const fake = await modelFake(() => writes('<think>{"total": 1}?</think>\n{"total": 5}'));
  expect(await ask(fake)).toMatchObject({ total: 5 });
});

it.each(['', '/', '/v1', '/v1/', '/v1/chat/completions'])('takes a base URL that ends in "%s"', (path) => {
  const settings = { provider: 'openai-compatible', baseUrl: `http://models.example:11434${path}` };
  expect(baseUrlOf(settings)).toBe('http://models.example:11434/v1');
});
