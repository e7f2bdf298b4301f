import { add, plainNumber } from '../core/decimal.js';
import { isObject, type Json, type JsonObject } from '../core/json.js';

/** What a token gives for a value that is not there. */
export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

export function withoutEmpty(fields: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as JsonObject;
}

export function pick(data: JsonObject, fields: readonly string[]): JsonObject {
  return withoutEmpty(Object.fromEntries(Object.entries(data).filter(([name]) => fields.includes(name))));
}

export function objectIn(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function numberIn(value: unknown): number | undefined {
  if (typeof value === 'string') return plainNumber(value.trim());
  return typeof value === 'number' ? value : undefined;
}

export function sum(amounts: number[]): number {
  return amounts.reduce(add, 0);
}

/** Both systems ignore case in names and numbers. */
export function sameText(a: Json | undefined, b: Json | undefined): boolean {
  return !isEmpty(a) && String(a).trim().toLowerCase() === String(b).trim().toLowerCase();
}
