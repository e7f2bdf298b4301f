import { isObject, type Json, type JsonObject, ownValue, type Path } from '../../../../src/core/json.js';
import type { FieldKind, FieldLabel } from '../../../../src/definition/fields.js';

/** The part of JSON Schema that node types publish, with Sheaf's hints. */
export interface Schema extends Partial<FieldLabel> {
  type?: string | string[];
  field?: FieldKind;
  connectionTypes?: string[];
  presets?: Record<string, JsonObject>;
  /** The editor's own: an example for an empty field, and what a list calls its items. */
  placeholder?: string;
  itemName?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  maxLength?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

export function optionsOf(schema: Schema): Schema[] {
  return (schema.oneOf ?? schema.anyOf ?? []).flatMap((option) => {
    const inner = option.field ? [] : optionsOf(option);
    return inner.length > 0 ? inner : [option];
  });
}

/** The property whose constant tells a union's options apart, such as `mode`. */
export function discriminatorOf(options: readonly Schema[]): string | undefined {
  const isConstantIn = (key: string) =>
    options.every(({ properties }) => properties?.[key]?.const !== undefined);
  return Object.keys(options[0]?.properties ?? {}).find(isConstantIn);
}

function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function likeness(option: Schema, value: Json): number {
  if (option.const === value || option.enum?.includes(value)) return 2;
  const types = [option.type ?? typeOf(value)].flat().map((type) => (type === 'integer' ? 'number' : type));
  if (!types.includes(typeOf(value))) return -1;
  if (!isObject(value)) return option.const === undefined && !option.enum ? 1 : 0;
  return Object.keys(value).filter((key) => Object.hasOwn(option.properties ?? {}, key)).length;
}

/** The option that a value, perhaps half written, is meant as. */
export function optionFor(options: readonly Schema[], value: Json | undefined): Schema | undefined {
  const key = discriminatorOf(options);
  if (key) {
    const given = isObject(value) ? ownValue(value, key) : undefined;
    return options.find(({ properties, required }) =>
      given === undefined ? !required?.includes(key) : properties?.[key]?.const === given,
    );
  }
  if (value === undefined) return undefined;
  return options.toSorted((a, b) => likeness(b, value) - likeness(a, value))[0];
}

export function childSchema(schema: Schema, key: string | number): Schema | undefined {
  if (typeof key === 'number') return schema.items;
  if (Object.hasOwn(schema.properties ?? {}, key)) return schema.properties?.[key];
  return typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined;
}

export function mapChildren(value: Json, change: (child: Json, key: string | number) => Json): Json {
  if (Array.isArray(value)) return value.map(change);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, change(child, key)]));
}

/** A copy of a config in which each field that is no literal has been through `change`. */
export function mapFields(
  schema: Schema,
  value: Json,
  change: (value: Json, kind: FieldKind, path: Path) => Json,
  path: Path = [],
): Json {
  if (schema.field) return change(value, schema.field, path);
  const options = optionsOf(schema);
  if (options.length > 0) return mapFields(optionFor(options, value) ?? {}, value, change, path);
  return mapChildren(value, (child, key) => {
    const inner = childSchema(schema, key);
    return inner ? mapFields(inner, child, change, [...path, key]) : child;
  });
}
