import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject, nestsDeeperThan, ownValue } from '../core/json.js';
import { compileSchema } from '../core/json-schema.js';
import { LIMITS } from '../core/limits.js';
import { formatPath } from '../core/path.js';
import { isRequired, typesOf } from './schema.js';
import { excerpt } from './transport.js';

const MOST_IN_MESSAGE = 5;
const FENCED = /```(?:json)?([\s\S]*)```/i;

export function emptyAnswer(): SheafError {
  return new SheafError('model_answer_empty', 'The model gave no answer. Try again, or try another model.');
}

/** The model's text as a value that fits the schema, with null for each optional property that it left out. */
export function checkedAnswer(text: string, schema: JsonObject): Json {
  const value = parsed(text);
  if (value === null) throw emptyAnswer();
  const violations = compileSchema(schema)(withAbsent('left out', value, schema));
  if (violations.length === 0) return withAbsent('null', value, schema);
  const listed = violations
    .slice(0, MOST_IN_MESSAGE)
    .map(({ path, message }) => `${formatPath(path) || 'it'} ${message}`);
  const message = `The model's answer does not fit the schema: ${listed.join('; ')}.`;
  throw new SheafError('model_answer_invalid', message, { metadata: { answer: value } });
}

function parsed(text: string): Json {
  // A model that is not held to the schema likes to wrap its JSON in Markdown.
  for (const candidate of [text, FENCED.exec(text)?.[1] ?? '']) {
    try {
      const value: Json = JSON.parse(candidate);
      if (!nestsDeeperThan(value, LIMITS.nesting)) return value;
    } catch {}
  }
  const message = `The model's answer is not JSON: "${excerpt(text)}". Try a model that supports structured output.`;
  throw new SheafError('model_answer_not_json', message);
}

/** To a model, null and left out mean the same. The check wants the one, and later steps want the other. */
function withAbsent(absent: 'left out' | 'null', value: Json, schema: Json | undefined): Json {
  if (!isObject(schema)) return value;
  if (Array.isArray(value)) return value.map((item) => withAbsent(absent, item, schema.items));
  const { properties } = schema;
  if (!isObject(value) || !isObject(properties)) return value;
  const members = new Map(Object.entries(value));
  for (const [name, rules] of Object.entries(properties)) {
    const member = ownValue(value, name) ?? null;
    const isNeeded = isRequired(schema, name) && isObject(rules) && typesOf(rules).includes('null');
    if (member !== null || absent === 'null' || isNeeded)
      members.set(name, withAbsent(absent, member, rules));
    else members.delete(name);
  }
  return Object.fromEntries(members);
}
