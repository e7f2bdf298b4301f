import { isObject, type Json, type JsonObject } from '../core/json.js';

const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf', 'prefixItems', 'patternProperties'];

export function typesOf(schema: JsonObject): Json[] {
  if (schema.type !== undefined) return [schema.type].flat();
  if (schema.properties) return ['object'];
  if (schema.items) return ['array'];
  const onlyText = Array.isArray(schema.enum) && schema.enum.every((value) => typeof value === 'string');
  return onlyText ? ['string'] : [];
}

export function isRequired(schema: JsonObject, name: string): boolean {
  return Array.isArray(schema.required) && schema.required.includes(name);
}

/**
 * The schema in the small dialect that every provider can enforce: closed objects with every property required,
 * an optional one being null instead, and no bounds. Undefined if it cannot be said in that dialect.
 */
export function strictSchema(schema: JsonObject, mostNullable: number): JsonObject | undefined {
  let nullable = 0;
  let fits = true;

  function convert(given: Json | undefined, isOptional: boolean): JsonObject {
    const rules = isObject(given) ? given : {};
    const types = typesOf(rules).filter((type) => type !== 'null');
    const [type = null] = types;
    if (types.length !== 1 || COMBINING.some((keyword) => keyword in rules)) fits = false;
    const shape = { type, ...contents(rules, type) };
    // An absent list is an empty one, which spares a union.
    const mayBeNull = type !== 'array' && (isOptional || typesOf(rules).includes('null'));
    if (!mayBeNull) return shape;
    nullable++;
    return { anyOf: [shape, { type: 'null' }] };
  }

  function contents(rules: JsonObject, type: Json): JsonObject {
    if (type === 'array') return { items: convert(rules.items, false) };
    if (type === 'string' && Array.isArray(rules.enum))
      return { enum: rules.enum.filter((one) => one !== null) };
    if (type !== 'object') return {};
    const members = Object.entries(isObject(rules.properties) ? rules.properties : {});
    if (members.length === 0 || rules.additionalProperties) fits = false;
    return {
      properties: Object.fromEntries(
        members.map(([name, one]) => [name, convert(one, !isRequired(rules, name))]),
      ),
      required: members.map(([name]) => name),
      additionalProperties: false,
    };
  }

  const strict = convert(schema, false);
  return fits && strict.type === 'object' && nullable <= mostNullable ? strict : undefined;
}
