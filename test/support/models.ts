import { allowing, httpFake } from './http-fake.js';
import { sandbox } from './sandbox.js';

export const PROVIDERS = ['openai-compatible', 'anthropic', 'google'];
export const MODEL_KEY = 'a-key-for-the-fake-model';

/** What a fake can be told to do. `says` is a complete answer: a value, which it writes as JSON. */
export const says = (value) => ({ stop: 'complete', text: JSON.stringify(value) });
export const writes = (text, rest = {}) => ({ stop: 'complete', text, ...rest });
export const refuses = (text) => ({ stop: 'refused', text });
export const breaksOff = (text) => ({ stop: 'cut', text });
export const fails = (status, { code = undefined, headers = {}, message = 'Not now.' } = {}) => ({
  status,
  code,
  headers,
  message,
});

function* schemasIn(schema) {
  if (!schema) return;
  yield schema;
  const inner = [...Object.values(schema.properties ?? {}), schema.items, ...(schema.anyOf ?? [])];
  for (const one of inner) yield* schemasIn(one);
}

const using = (schemas, keywords) => keywords.find((keyword) => schemas.some((one) => keyword in one));
const isOpen = (schema) => schema.type === 'object' && schema.additionalProperties !== false;
const textIn = (parts) => parts.map((part) => part.text ?? '').join('');

const openai = {
  path: /^\/v1\/chat\/completions$/,
  key: (headers) => headers.authorization?.replace('Bearer ', ''),
  read({ messages: [system, user], response_format }) {
    const parts = typeof user.content === 'string' ? [{ text: user.content }] : user.content;
    const pictures = parts.flatMap((part) => part.image_url?.url.split('data:image/png;base64,')[1] ?? []);
    return {
      system: system.content,
      text: textIn(parts),
      pictures,
      schema: response_format?.json_schema?.schema,
    };
  },
  objection(schemas) {
    if (schemas[0] && schemas[0].type !== 'object') return 'The root must be an object';
    if (schemas.some(isOpen)) return 'additionalProperties must be false';
    const lacks = (one) => Object.keys(one.properties ?? {}).some((name) => !one.required?.includes(name));
    if (schemas.some(lacks)) return 'required must list every key';
    return using(schemas, ['allOf', 'oneOf', 'not', 'if', 'patternProperties', 'prefixItems', 'uniqueItems']);
  },
  reply({ stop, text }, tokens) {
    const message = stop === 'refused' ? { content: null, refusal: text } : { content: text, refusal: null };
    return {
      id: 'chatcmpl-1',
      choices: [
        {
          index: 0,
          message: { role: 'assistant', ...message },
          finish_reason: stop === 'cut' ? 'length' : 'stop',
        },
      ],
      usage: { prompt_tokens: tokens, completion_tokens: 9 },
    };
  },
  error: ({ message, code = null }) => ({ error: { message, type: 'error', code, param: null } }),
};

const anthropic = {
  path: /^\/v1\/messages$/,
  key: (headers) => headers['anthropic-version'] === '2023-06-01' && headers['x-api-key'],
  read: ({ system, messages: [{ content }], output_config }) => ({
    system: textIn(system),
    text: textIn(content),
    pictures: content.flatMap((part) => part.source?.data ?? []),
    schema: output_config?.format?.schema,
  }),
  objection(schemas, body) {
    if (!body.max_tokens) return 'max_tokens is required';
    if ((body.temperature ?? 1) !== 1) return 'temperature must be 1';
    if (schemas.some(isOpen)) return 'additionalProperties must be false';
    if (schemas.filter((one) => one.anyOf || Array.isArray(one.type)).length > 16) return 'Too many unions';
    return using(schemas, ['oneOf', 'not', 'minimum', 'maximum', 'minLength', 'maxLength', 'maxItems']);
  },
  reply: ({ stop, text }, tokens) => ({
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Let me see.', signature: 's' },
      { type: 'text', text },
    ],
    stop_reason: { complete: 'end_turn', cut: 'max_tokens', refused: 'refusal' }[stop],
    usage: { input_tokens: tokens, output_tokens: 9 },
  }),
  error: ({ message, code = 'api_error' }) => ({ type: 'error', error: { type: code, message } }),
};

const google = {
  path: /^\/v1beta\/models\/[^/]+:generateContent$/,
  key: (headers) => headers['x-goog-api-key'],
  read: ({ systemInstruction, contents: [{ parts }], generationConfig }) => ({
    system: textIn(systemInstruction.parts),
    text: textIn(parts),
    pictures: parts.flatMap((part) => part.inlineData?.data ?? []),
    schema: generationConfig.responseJsonSchema ?? generationConfig.responseSchema,
  }),
  objection: (schemas) => using(schemas, ['pattern', 'const', 'minLength', 'maxLength']),
  reply({ stop, text }, tokens) {
    const usageMetadata = { promptTokenCount: tokens };
    if (stop === 'refused') return { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' }, usageMetadata };
    const content = { role: 'model', parts: [{ text: 'Let me see.', thought: true }, { text }] };
    return { candidates: [{ content, finishReason: stop === 'cut' ? 'MAX_TOKENS' : 'STOP' }], usageMetadata };
  },
  error: ({ status, message, code = 'UNAVAILABLE' }) => ({ error: { code: status, message, status: code } }),
};

const DIALECTS = { 'openai-compatible': openai, anthropic, google };
const MODEL_NAMES = {
  'openai-compatible': 'small',
  anthropic: 'claude-sonnet-4-5',
  google: 'gemini-2.5-flash',
};

/**
 * A provider on loopback that turns down what the real one would. `behave(question, count)` gives one of the
 * behaviours above. `questions` holds each `{system, text, pictures, schema}`, and `settings` suit a connection.
 */
export async function modelFake(behave, provider = 'openai-compatible') {
  const dialect = DIALECTS[provider];
  const questions = [];
  const failure = (how) => [how.status, dialect.error(how), how.headers];
  const server = await httpFake(async (request) => {
    if (request.method !== 'POST' || !dialect.path.test(request.url)) return failure(fails(404));
    const key = dialect.key(request.headers);
    if (key !== MODEL_KEY) return failure(fails(401, { message: `Incorrect API key: ${key}` }));
    const question = dialect.read(request.json());
    const objection = dialect.objection([...schemasIn(question.schema)], request.json());
    if (objection) return failure(fails(400, { message: `Invalid request: ${objection}` }));
    questions.push(question);
    const how = await behave(question, questions.length);
    if (how.status) return failure(how);
    return [
      200,
      dialect.reply(how, how.tokensRead ?? Math.ceil((question.system + question.text).length / 2)),
    ];
  });
  const settings = { provider, baseUrl: server.url, apiKey: MODEL_KEY, model: MODEL_NAMES[provider] };
  return { ...server, questions, settings };
}

/** Gives a sandbox a connection to the fake, which is its default model unless the settings say otherwise. */
export function connectModel({ app, workspaceId }, fake, settings = {}, name = 'model') {
  const given = { name, type: 'model', settings: { ...fake.settings, default: true, ...settings } };
  return app.db.transaction((tx) => app.connections.create(tx, workspaceId, given));
}

/** A sandbox whose default model is a new fake. */
export async function withModel(behave, { provider = undefined, dialect = 'sqlite', ...settings } = {}) {
  const fake = await modelFake(behave, provider);
  const box = await sandbox(dialect, { env: allowing(fake) });
  await connectModel(box, fake, settings);
  return { box, fake };
}

/** Ways for an answer to be of no use, with the code that each fails with. */
export const BAD_ANSWERS = [
  ['model_refused', refuses('I cannot help with that.')],
  ['model_answer_truncated', breaksOff('{"total": 5')],
  ['model_answer_not_json', writes('{"total": 5,,')],
  ['model_answer_empty', says(null)],
  ['model_quota_exceeded', fails(429, { code: 'insufficient_quota' })],
];
