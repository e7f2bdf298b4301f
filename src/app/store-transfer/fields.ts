import { isObject, type Json, type JsonObject } from '../../core/json.js';
import { valueAt } from '../../core/path.js';
import { propertiesOf } from '../../definition/store-declaration.js';
import type { Store } from '../../stores/store.js';

/** What a cell is read as. A field that the schema gives no type is taken as it is. */
export type CellKind = 'any' | 'text' | 'date' | 'time' | 'number' | 'boolean' | 'json';

export interface Field {
  name: string;
  kind: CellKind;
  /** The texts that an `enum` allows. */
  choices: string[];
  sensitive: boolean;
}

const DEEPEST_REFERENCE = 8;

export function declaredNames(store: Store): string[] {
  return Object.keys(propertiesOf(store.schema));
}

export function fieldOf(store: Store, name: string): Field {
  const parts = partsOf(valueAt(store.schema, ['properties', name]), store.schema, 0);
  const listed = parts.flatMap((part) => (Array.isArray(part.enum) ? part.enum : []));
  const types = [
    ...parts.flatMap((part) => part.type ?? []),
    ...listed.map((value) => value !== null && typeof value),
  ];
  return {
    name,
    kind: kindFor(types, parts.find((part) => part.format)?.format),
    choices: listed.filter((value) => typeof value === 'string'),
    sensitive: store.rules.sensitive.includes(name),
  };
}

/** A schema, with those that it refers to or offers as alternatives. */
function partsOf(schema: Json | undefined, root: JsonObject, depth: number): JsonObject[] {
  if (!isObject(schema) || depth > DEEPEST_REFERENCE) return [];
  const { $ref, anyOf, oneOf, allOf } = schema;
  const referred = typeof $ref === 'string' ? valueAt(root, $ref.split('/').slice(1)) : undefined;
  return [
    schema,
    ...[referred, anyOf, oneOf, allOf].flat().flatMap((part) => partsOf(part, root, depth + 1)),
  ];
}

function kindFor(types: Json[], format: Json | undefined): CellKind {
  const isNumeric = types.includes('number') || types.includes('integer');
  if (types.includes('string')) {
    if (format === 'date') return 'date';
    if (format === 'date-time') return 'time';
    return isNumeric ? 'any' : 'text';
  }
  if (isNumeric) return 'number';
  if (types.includes('boolean')) return 'boolean';
  return types.includes('object') || types.includes('array') ? 'json' : 'any';
}
