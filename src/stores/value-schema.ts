import { numberText, plainNumber } from '../core/decimal.js';
import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject, kindOf, type Path, setOwn } from '../core/json.js';
import { compileSchema, type SchemaCheck, type Violation } from '../core/json-schema.js';
import { formatPath, valueAt } from '../core/path.js';
import { sensitiveFields } from '../definition/store-declaration.js';
import type { Gap } from '../expressions/template.js';

const KEPT_SCHEMAS = 200;
const compiled = new Map<string, ValueSchema>();

export function valueSchemaOf(json: string): ValueSchema {
  let rules = compiled.get(json);
  if (!rules) {
    if (compiled.size >= KEPT_SCHEMAS) compiled.clear();
    rules = new ValueSchema(JSON.parse(json));
    compiled.set(json, rules);
  }
  return rules;
}

/**
 * A store's schema, with the leniency that stores promise. Each allowance is applied where the validator
 * complains rather than by reading the schema, so it holds through `$ref`, `anyOf` and formats alike.
 */
export class ValueSchema {
  readonly sensitive: string[];
  private compiledCheck: SchemaCheck | undefined;

  constructor(readonly schema: JsonObject) {
    this.sensitive = sensitiveFields(schema);
  }

  /** Gives the value as it is to be stored, or throws. `gaps` are the tokens in it that did not resolve. */
  conform(given: JsonObject, storeName: string, gaps: readonly Gap[] = []): JsonObject {
    const violations = this.check(given);
    if (violations.length === 0) return given;
    // Through JSON, so that an object which a template put in two places becomes two objects.
    const value: JsonObject = JSON.parse(JSON.stringify(given));
    const tokens = new Map(gaps.map((gap) => [formatPath(gap.path), gap]));
    for (const { path, types } of violations) {
      const repaired = tokens.get(formatPath(path))?.whole ? null : converted(valueAt(value, path), types);
      if (repaired !== undefined) replaceAt(value, path, repaired);
    }
    const [first] = this.violationsBesidesOptionalNulls(value);
    if (first) throw this.refusal(first, value, storeName, tokens.get(formatPath(first.path)));
    return value;
  }

  private check(value: Json): Violation[] {
    this.compiledCheck ??= compileSchema(this.schema);
    return this.compiledCheck(value);
  }

  /** A null property is judged as if it were absent, so only a required one fails. */
  private violationsBesidesOptionalNulls(value: JsonObject): Violation[] {
    const violations = this.check(value);
    const nulls = violations.filter(
      ({ path, keyword }) => keyword !== 'additionalProperties' && valueAt(value, path) === null,
    );
    if (nulls.length === 0) return violations;
    const probe = structuredClone(value);
    for (const { path } of nulls) {
      const holder = valueAt(probe, path.slice(0, -1));
      if (isObject(holder)) delete holder[String(path.at(-1))];
    }
    return this.check(probe);
  }

  private refusal(
    violation: Violation,
    value: JsonObject,
    storeName: string,
    gap: Gap | undefined,
  ): SheafError {
    const { path, keyword, message } = violation;
    const found = valueAt(value, path);
    const secret = this.sensitive.includes(String(path[0]));
    const shown = secret || typeof found === 'object' ? kindOf(found) : JSON.stringify(found)?.slice(0, 80);
    let reason = '';
    if (gap) reason = `, but ${gap.token} did not resolve`;
    else if (found !== undefined && keyword !== 'additionalProperties') reason = `, but is ${shown}`;
    const subject = path.length > 0 ? `"${formatPath(path)}"` : 'the value';
    return new SheafError(
      'schema_violation',
      `The value does not fit the schema of store "${storeName}": ${subject} ${message}${reason}.`,
    );
  }
}

function converted(value: Json | undefined, types: string[]): Json | undefined {
  if (typeof value === 'number' && types.includes('string')) return numberText(value);
  const wantsNumber = types.includes('number') || types.includes('integer');
  return typeof value === 'string' && wantsNumber ? plainNumber(value) : undefined;
}

function replaceAt(root: JsonObject, path: Path, value: Json): void {
  const holder = valueAt(root, path.slice(0, -1));
  const last = path.at(-1);
  if (Array.isArray(holder) && typeof last === 'number') holder[last] = value;
  else if (isObject(holder) && last !== undefined) setOwn(holder, String(last), value);
}
