import { isObject, type Json, type JsonObject } from '../../../../src/core/json.js';
import { propertiesOf } from '../../../../src/definition/store-declaration.js';
import { renameKey, withKey } from './records.js';

export const KINDS = [
  { value: 'string', label: 'Text' },
  { value: 'number', label: 'Number' },
  { value: 'integer', label: 'Whole number' },
  { value: 'date', label: 'Date' },
  { value: 'boolean', label: 'Yes or no' },
  { value: 'array', label: 'List' },
  { value: 'object', label: 'Group' },
  { value: 'any', label: 'Anything' },
];

const KEPT_ACROSS_KINDS = ['title', 'description', 'labels', 'sensitive'];

export function asSchema(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function kindOfProperty({ type, format }: JsonObject): string {
  const first = [type].flat().find((each) => each !== 'null');
  if (first === 'string' && format === 'date') return 'date';
  return KINDS.find(({ value }) => value === first)?.value ?? 'any';
}

export function withKind(property: JsonObject, kind: string): JsonObject {
  const kept = Object.fromEntries(
    Object.entries(property).filter(([key]) => KEPT_ACROSS_KINDS.includes(key)),
  );
  if (kind === 'any') return kept;
  if (kind === 'date') return { type: 'string', format: 'date', ...kept };
  if (kind === 'array') return { type: kind, ...kept, items: { type: 'object', properties: {} } };
  return kind === 'object' ? { type: kind, ...kept, properties: {} } : { type: kind, ...kept };
}

export function requiredOf({ required }: JsonObject): Json[] {
  return Array.isArray(required) ? required : [];
}

function withRequiredList(schema: JsonObject, names: Json[]): JsonObject {
  return withKey(schema, 'required', names.length > 0 ? names : undefined);
}

export function setRequired(schema: JsonObject, name: string, required: boolean): JsonObject {
  const others = requiredOf(schema).filter((other) => other !== name);
  return withRequiredList(schema, required ? [...others, name] : others);
}

export function setProperty(schema: JsonObject, name: string, property: JsonObject | undefined): JsonObject {
  const changed = { type: 'object', ...schema, properties: withKey(propertiesOf(schema), name, property) };
  return property ? changed : setRequired(changed, name, false);
}

export function renameProperty(schema: JsonObject, from: string, to: string): JsonObject {
  const renamed = { ...schema, properties: renameKey(propertiesOf(schema), from, to) };
  return withRequiredList(
    renamed,
    requiredOf(schema).map((name) => (name === from ? to : name)),
  );
}
