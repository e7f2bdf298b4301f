import { isObject, type Json, type JsonObject } from '../../../src/core/json.js';

export function parseJson(
  text: string,
): { value: Json; error?: undefined } | { value?: undefined; error: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error: `This is not valid JSON. ${(error as Error).message}` };
  }
}

export function parseObject(text: string): JsonObject {
  const { value, error } = parseJson(text);
  if (!isObject(value)) throw new Error(error ?? 'This must be a JSON object, in { }.');
  return value;
}
