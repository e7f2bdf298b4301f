import type { Json, JsonObject } from '../../../../src/core/json.js';

/** The key keeps its place. */
export function renameKey(object: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}

export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

export function freeKey(object: JsonObject): string {
  let key = 'field';
  for (let number = 2; Object.hasOwn(object, key); number++) key = `field${number}`;
  return key;
}

export function keyFault(object: JsonObject, key: string): string | undefined {
  if (key === '') return 'A name is required.';
  return Object.hasOwn(object, key) ? 'This name is taken.' : undefined;
}

/** In a cell, `5`, `true` and `null` mean themselves. Text that would not come back as typed stays text. */
export function typedValue(text: string): Json {
  if (text === 'true' || text === 'false' || text === 'null') return JSON.parse(text);
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

export function isNested(value: Json | undefined): boolean {
  return typeof value === 'object' && value !== null;
}
