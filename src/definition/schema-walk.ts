import { z } from 'zod';
import { isObject, type Json, ownValue, type Path } from '../core/json.js';
import type { FieldKind } from './fields.js';

export interface Field {
  kind: FieldKind;
  path: Path;
  value: Json;
  connectionTypes?: string[] | undefined;
}

/** The declared fields that `value` fills. It works on a config that does not parse, so that every error is found. */
export function* fieldsIn(
  schema: z.core.$ZodType,
  value: Json | undefined,
  path: Path = [],
): Generator<Field> {
  if (value === undefined) return;
  const meta = z.globalRegistry.get(schema);
  if (meta?.field) {
    const connectionTypes = meta.connectionTypes as string[] | undefined;
    yield { kind: meta.field as FieldKind, path, value, connectionTypes };
    return;
  }
  const inner = innerSchema(schema, value);
  if (inner) {
    yield* fieldsIn(inner, value, path);
    return;
  }
  for (const [key, child] of childrenOf(value)) {
    const childSchema = schemaOfChild(schema, key);
    if (childSchema) yield* fieldsIn(childSchema, child, [...path, key]);
  }
}

/** The keys that the object at `path` may have. */
export function keysAt(schema: z.core.$ZodType, value: Json | undefined, path: Path): string[] {
  const inner = innerSchema(schema, value);
  if (inner) return keysAt(inner, value, path);
  const [key, ...rest] = path;
  if (key === undefined) return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const childSchema = schemaOfChild(schema, key);
  const child = childrenOf(value).find(([name]) => name === key)?.[1];
  return childSchema ? keysAt(childSchema, child, rest) : [];
}

function childrenOf(value: Json | undefined): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

function schemaOfChild(schema: z.core.$ZodType, key: string | number): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodObject) return Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
  if (schema instanceof z.ZodArray) return schema.element;
  return schema instanceof z.ZodRecord ? schema.valueType : undefined;
}

function innerSchema(schema: z.core.$ZodType, value: Json | undefined): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodUnion) return closestOption(schema, value);
  if (schema instanceof z.ZodPipe) return schema.in;
  return (schema._zod.def as { innerType?: z.core.$ZodType }).innerType;
}

/** The option of a union that the value was most likely meant as. */
export function closestOption(union: z.ZodUnion, value: Json | undefined): z.core.$ZodType | undefined {
  if (Array.isArray(value)) return union.options.find((option) => option instanceof z.ZodArray);
  if (!isObject(value)) return undefined;
  const objects = union.options.filter((option) => option instanceof z.ZodObject);
  if (union instanceof z.ZodDiscriminatedUnion) {
    const { discriminator } = union.def;
    return objects.find(
      (option) => z.safeParse(option.shape[discriminator], ownValue(value, discriminator)).success,
    );
  }
  const sharedKeys = (option: z.ZodObject) => Object.keys(value).filter((key) => key in option.shape).length;
  return objects.toSorted((a, b) => sharedKeys(b) - sharedKeys(a))[0];
}
