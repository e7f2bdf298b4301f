import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it, vi } from 'vitest';
import { ROUTES } from '../../src/api/route-table.js';
import { LIMITS, MB } from '../../src/core/limits.js';
import { DatabaseError } from '../../src/db/database.js';
import { chain } from '../support/flows.js';
import { API_KEY, formOf, served } from '../support/server.js';

const RUNS = '/workflows/test/runs';
const JSON_TYPE = { 'content-type': 'application/json' };
const FORM_TYPE = { 'content-type': 'multipart/form-data; boundary=b' };
const FILE_START = '--b\r\ncontent-disposition: form-data; name="file"; filename="a.txt"\r\n\r\n';

async function echoing() {
  const site = await served();
  await site.box.apply(chain({}));
  const blobs = path.join(site.box.app.settings.dataDir, 'blobs');
  const files = () =>
    fs.existsSync(blobs)
      ? fs.readdirSync(blobs, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
      : [];
  return { ...site, files };
}

it.each([
  ['JSON with a byte order mark', '\ufeff{"a":"1"}', JSON_TYPE],
  [
    'JSON under a type of its own',
    '{"a":"1"}',
    { 'content-type': 'application/cloudevents+json; charset=utf-8' },
  ],
  ['JSON that curl labels as a form', '{"a":"1"}', { 'content-type': 'application/x-www-form-urlencoded' }],
  ['a plain form', new URLSearchParams({ a: '1' }), {}],
  ['a form whose file input was left empty', formOf('', '', { a: '1' }), {}],
])('takes %s', async (_, body, headers) => {
  const { send } = await echoing();
  expect((await send('POST', RUNS, body, headers)).body).toMatchObject({
    output: { a: '1' },
    document: null,
  });
});

it('keeps a key named __proto__ as data', async () => {
  const { send } = await echoing();
  const { body } = await send('POST', RUNS, '{"__proto__":{"a":1}}', JSON_TYPE);
  expect(JSON.stringify(body.output)).toBe('{"__proto__":{"a":1}}');
});

const twoFiles = formOf('a.txt', 'a');
twoFiles.append('file', new Blob(['b']), 'b.txt');

it.each([
  ['malformed JSON', RUNS, '{"a":', JSON_TYPE, 400, /not valid JSON/],
  ['a body that is not UTF-8', RUNS, Buffer.from('{"a":"Müller"}', 'latin1'), JSON_TYPE, 400, /not UTF-8/],
  ['JSON past the limit', RUNS, `"${'x'.repeat(LIMITS.payloadBytes)}"`, JSON_TYPE, 413, /16 MB/],
  ['deep nesting', RUNS, '['.repeat(1e5) + ']'.repeat(1e5), JSON_TYPE, 422, /100 levels/],
  ['a bare file', RUNS, '%PDF-1.4', { 'content-type': 'application/pdf' }, 415, /part named "file"/],
  ['a misspelt parameter', `${RUNS}?dryrun=true`, '{}', JSON_TYPE, 400, /dryRun/],
  ['a form with no boundary', RUNS, 'x', { 'content-type': 'multipart/form-data' }, 400, /boundary/i],
  ['a form that stops short', RUNS, `${FILE_START}half`, FORM_TYPE, 400, /form/],
  [
    'a file under another name',
    RUNS,
    `${FILE_START.replace('"file"', '"doc"')}x\r\n--b--`,
    FORM_TYPE,
    400,
    /"doc"/,
  ],
  ['two files', RUNS, twoFiles, {}, 400, /more than one file/],
  [
    'too much text in a form',
    RUNS,
    formOf('a', 'a', { a: 'x'.repeat(9 * MB), b: 'x'.repeat(9 * MB) }),
    {},
    413,
    /16 MB/,
  ],
  [
    'a form where a page of another site could sign in',
    '/session',
    new URLSearchParams({ a: '1' }),
    {},
    415,
    /json/,
  ],
  ['a misspelt workflow', '/workflows/tset/runs', '{}', JSON_TYPE, 404, /tset/],
  ['an unknown route', '/nothing', '{}', JSON_TYPE, 404, /openapi/],
])('refuses %s, says why, and starts nothing', async (_, address, body, headers, status, cause) => {
  const { send, api } = await echoing();
  const reply = await send('POST', address, body, headers);
  expect(reply).toMatchObject({ status, body: { status, detail: expect.stringMatching(cause) } });
  expect((await api.listRuns()).items).toEqual([]);
  expect((await api.listDocuments()).items).toEqual([]);
});

it('refuses a streamed file once it passes the limit, and keeps none of it', async () => {
  const { send, files } = await echoing();
  async function* form() {
    yield Buffer.from(FILE_START);
    for (let sent = 0; sent <= LIMITS.fileBytes; sent += MB) yield Buffer.alloc(MB, 'x');
    yield Buffer.from('\r\n--b--');
  }
  const { status, body } = await send('POST', RUNS, form(), FORM_TYPE);
  expect([status, body.detail]).toEqual([413, expect.stringContaining('100 MB')]);
  expect(files()).toEqual([]);
});

it('keeps nothing of an upload that is cut off', async () => {
  const { origin, files, api } = await echoing();
  const upload = http.request(`${origin}/api/v1${RUNS}`, {
    method: 'POST',
    headers: { ...FORM_TYPE, 'x-api-key': API_KEY },
  });
  upload.on('error', () => {}).write(FILE_START + 'x'.repeat(MB));
  await expect.poll(files, { timeout: 60_000 }).toHaveLength(1);
  upload.destroy();
  await expect.poll(files, { timeout: 60_000 }).toEqual([]);
  expect((await api.listRuns()).items).toEqual([]);
});

it('answers 503 when the database fails, and logs a fault of its own without its message', async () => {
  const { send, box } = await echoing();
  const start = vi.spyOn(box.app.engine, 'start');
  start.mockRejectedValueOnce(new DatabaseError({ code: 'SQLITE_FULL' }));
  const full = await send('POST', RUNS, {});
  expect([full.status, full.headers.get('retry-after'), full.body.detail]).toEqual([
    503,
    '1',
    expect.stringContaining('full'),
  ]);
  start.mockRejectedValueOnce(new TypeError('DE89370400440532013000'));
  const fault = await send('POST', RUNS, {});
  expect(fault.status).toBe(500);
  expect(box.logged.at(-1)).toMatchObject({ level: 'error', error: 'TypeError' });
  expect(JSON.stringify([box.logged, fault.body])).not.toContain('DE89');
});

it('publishes every route in OpenAPI, with schemas that real replies meet', async () => {
  const { send } = await echoing();
  const { body: openapi } = await send('GET', '/openapi.json', undefined, { 'x-api-key': undefined });
  const operations = Object.values(openapi.paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(ROUTES).sort());
  const { schema } = openapi.paths['/workflows/{slug}/runs'].post.responses[200].content['application/json'];
  const fits = new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
  expect([fits((await send('POST', RUNS, {})).body), fits({})]).toEqual([true, false]);
});
