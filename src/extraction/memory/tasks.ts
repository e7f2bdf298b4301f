// Runs in the pool.
import type { JsonObject } from '../../core/json.js';
import { contentOf, type Source } from '../../documents/kept-content.js';
import { learn } from '../learning/learn.js';
import { supplierKeys } from '../learning/supplier.js';
import type { Extraction } from '../request.js';

export async function keysOf(source: Source, data: JsonObject) {
  return supplierKeys(await contentOf(source), data);
}

export async function study(source: Source, before: Extraction, corrected: JsonObject) {
  const content = await contentOf(source);
  return { lessons: learn(content, before, corrected), keys: supplierKeys(content, corrected) };
}
