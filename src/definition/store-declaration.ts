import { z } from 'zod';
import { isObject, type Json, type JsonObject, type Path } from '../core/json.js';

/** Sheaf adds these to every value that it reads back. */
export const RESERVED_PROPERTIES = ['key', 'entryId'] as const;

export const retentionShape = z.strictObject({
  maxEntriesPerKey: z.int().min(1).max(2_000_000_000).optional(),
  maxAgeDays: z.int().min(1).max(1_000_000).optional(),
});

export const valueSchemaShape = (z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>).superRefine(
  (schema, context) => {
    for (const [path, message] of schemaFaults(schema))
      context.addIssue({ code: 'custom', path: [...path], message });
  },
);

export const storeDeclaration = z.strictObject({
  description: z.string().optional(),
  schema: valueSchemaShape,
  retention: retentionShape.optional(),
});

export type Retention = z.infer<typeof retentionShape>;
export type StoreDeclaration = z.infer<typeof storeDeclaration>;

export function propertiesOf(schema: JsonObject): JsonObject {
  return isObject(schema.properties) ? schema.properties : {};
}

export function sensitiveFields(schema: JsonObject): string[] {
  return Object.entries(propertiesOf(schema))
    .filter(([, property]) => isObject(property) && property.sensitive === true)
    .map(([name]) => name);
}

function* schemaFaults(schema: JsonObject): Generator<[Path, string]> {
  if (schema.type !== 'object') yield [['type'], 'must be "object", because a store holds objects'];
  const required = Array.isArray(schema.required) ? schema.required : [];
  for (const name of RESERVED_PROPERTIES) {
    if (Object.hasOwn(propertiesOf(schema), name) || required.includes(name)) {
      yield [
        ['properties', name],
        'is reserved: Sheaf adds it to every value. Give the property another name',
      ];
    }
  }
  for (const path of sensitiveMarks(schema, [])) {
    const topLevel = path.length === 3 && path[0] === 'properties';
    if (!topLevel)
      yield [path, 'can only be set on a top-level property. Mark the property that holds this one'];
  }
}

function* sensitiveMarks(value: Json, path: Path): Generator<Path> {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    if (key === 'sensitive' && child === true) yield [...path, key];
    else if (!['default', 'const', 'enum', 'examples'].includes(key))
      yield* sensitiveMarks(child, [...path, key]);
  }
}
