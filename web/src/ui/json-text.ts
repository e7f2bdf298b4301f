import type { Json } from '../../../src/core/json.js';

export function parseJson(
  text: string,
): { value: Json; error?: undefined } | { value?: undefined; error: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error: `This is not valid JSON. ${(error as Error).message}` };
  }
}
