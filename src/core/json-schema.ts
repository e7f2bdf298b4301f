import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { RE2JS } from 're2js';
import { messageOf } from './errors.js';
import { isObject, type Json, type JsonObject, type Path } from './json.js';
import { didYouMean } from './suggest.js';

export interface Violation {
  /** The value at fault. For a property that is missing or not allowed, where that property is. */
  path: Path;
  keyword: string;
  /** The JSON types that would have been accepted, if the type was wrong. */
  types: string[];
  /** Continues a sentence that begins with the path: "must be a number". */
  message: string;
}

export type SchemaCheck = (value: Json) => Violation[];

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/** Users' patterns run in linear time, so no value can stall the server. */
function linearPattern(source: string) {
  const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
  return { test: (text: string) => pattern.matcher(text).find(), toString: () => source };
}

let shared: Ajv2020 | undefined;

function ajv(): Ajv2020 {
  if (shared) return shared;
  shared = new Ajv2020({
    allErrors: true,
    // An unknown keyword is refused: a misspelt `sensitive` or `required` must not pass for a comment.
    strictSchema: true,
    strictTypes: false,
    strictTuples: false,
    ownProperties: true,
    multipleOfPrecision: 8,
    addUsedSchema: false,
    validateSchema: false,
    logger: false,
    keywords: [{ keyword: 'sensitive', schemaType: 'boolean' }, 'labels'],
    code: { regExp: Object.assign(linearPattern, { code: 'linearPattern' }) },
  });
  formats.default(shared);
  return shared;
}

function compile(schema: JsonObject): ValidateFunction {
  // The drafts agree on everything that a value schema uses, so the one named makes no difference.
  const { $schema: _draft, ...rules } = schema;
  try {
    return ajv().compile(rules);
  } finally {
    ajv().removeSchema(rules);
  }
}

export function compileSchema(schema: JsonObject): SchemaCheck {
  const validate = compile(schema);
  return (value) =>
    validate(value) ? [] : (validate.errors ?? []).map((error) => toViolation(error, value));
}

/** Why this is not a usable JSON Schema, if it is not. */
export function schemaFault(schema: JsonObject): string | undefined {
  try {
    compile(schema);
    return undefined;
  } catch (error) {
    const reason = messageOf(error).replace('strict mode: ', '');
    const keyword = /unknown keyword: "(.*)"/.exec(reason)?.[1];
    const hint = keyword === undefined ? '' : didYouMean(keyword, Object.keys(ajv().RULES.keywords));
    return `is not a valid JSON Schema: ${reason}.${hint}`;
  }
}

function toViolation({ instancePath, keyword, params, message }: ErrorObject, root: Json): Violation {
  const path = pathOf(instancePath, root);
  const violation = { path, keyword, types: [], message: message ?? 'is not valid' };
  switch (keyword) {
    case 'required':
      return { ...violation, path: [...path, params.missingProperty], message: 'is required' };
    case 'additionalProperties':
      return { ...violation, path: [...path, params.additionalProperty], message: 'is not in the schema' };
    case 'enum':
      return { ...violation, message: `must be one of: ${params.allowedValues.join(', ')}` };
    case 'type': {
      const types: string[] = [params.type].flat();
      return {
        ...violation,
        types,
        message: `must be ${types.map((type) => TYPE_NAMES[type] ?? type).join(' or ')}`,
      };
    }
    default:
      return violation;
  }
}

function pathOf(pointer: string, root: Json): Path {
  let current: Json | undefined = root;
  return pointer
    .split('/')
    .slice(1)
    .map((escaped) => {
      const name = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      if (Array.isArray(current)) {
        current = current[Number(name)];
        return Number(name);
      }
      current = isObject(current) ? current[name] : undefined;
      return name;
    });
}
