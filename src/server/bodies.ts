import type { FastifyInstance } from 'fastify';
import { messageOf, SheafError } from '../core/errors.js';
import { type Json, type JsonObject, nestsDeeperThan, ownValue, setOwn } from '../core/json.js';
import { LIMITS } from '../core/limits.js';

export const MULTIPART = 'multipart/form-data';
export const URL_ENCODED = 'application/x-www-form-urlencoded';

/** A request may wrap a value in an object or two. What takes the value then holds it to the exact limit. */
const DEEPEST = LIMITS.nesting + 2;

const decoder = new TextDecoder('utf-8', { fatal: true });

/** Whether a route takes the type at all has been settled before any of these runs. */
export function addBodyParsers(fastify: FastifyInstance): void {
  const buffered = (type: string | RegExp, parse: (text: string) => Json) =>
    fastify.addContentTypeParser<Buffer>(type, { parseAs: 'buffer' }, async (_: unknown, bytes: Buffer) =>
      bytes.length === 0 ? undefined : parse(textIn(bytes)),
    );
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(MULTIPART, async () => undefined);
  buffered('application/json', parseJson);
  // `curl -d` labels JSON as a form unless it is told otherwise.
  buffered(URL_ENCODED, (text) =>
    /^\s*[{[]/.test(text) ? parseJson(text) : formFields(new URLSearchParams(text)),
  );
  buffered('*', parseJson);
}

function textIn(bytes: Buffer): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new SheafError(
      'invalid_request',
      'The body is not UTF-8 text. Send a file as multipart/form-data.',
    );
  }
}

function parseJson(text: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new SheafError('invalid_json', `The body is not valid JSON: ${messageOf(error)}.`);
  }
  if (!nestsDeeperThan(value, DEEPEST)) return value;
  throw new SheafError(
    'nested_too_deep',
    `The body is nested deeper than the limit of ${LIMITS.nesting} levels.`,
  );
}

/** A name that comes more than once gives a list. */
export function formFields(pairs: Iterable<[string, string]>): JsonObject {
  const fields: JsonObject = {};
  for (const [name, value] of pairs) {
    const earlier = ownValue(fields, name);
    if (Array.isArray(earlier)) earlier.push(value);
    else setOwn(fields, name, earlier === undefined ? value : [earlier, value]);
  }
  return fields;
}
