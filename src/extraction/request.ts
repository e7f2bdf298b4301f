import type { JsonObject } from '../core/json.js';
import type { Box } from '../documents/model.js';
import type { Lesson } from './learning/lesson.js';

export const PRESET_NAMES = ['invoice', 'receipt', 'purchaseOrder', 'packingSlip'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const DOCUMENT_TYPES = [
  'invoice',
  'credit_note',
  'receipt',
  'purchase_order',
  'packing_slip',
  'statement',
  'reminder',
  'other',
] as const;
export type DocumentKind = (typeof DOCUMENT_TYPES)[number];

export interface ExtractRequest {
  schema: PresetName | JsonObject;
  /** Property name to JSON Schema, added to the schema's own properties. */
  extraFields?: JsonObject;
  /** A language tag such as `en-GB`. It settles only what the document itself leaves open. */
  locale?: string;
  /** Free text for a language model. The built-in reader does not use it. */
  hints?: string;
  /** What reviewers' corrections taught about this supplier, oldest first. */
  lessons?: Lesson[];
}

export interface FieldEvidence {
  /** From 0 to 1. It ranks values and is not a probability. */
  confidence: number;
  /** A promise that a person need not look. */
  verified: boolean;
  page: number | null;
  box: Box | null;
  /** Why a person should look, in plain words. */
  reason?: string;
}

export interface Extraction {
  data: JsonObject;
  /** By path: `total`, `lines[0].amount`. */
  fields: Record<string, FieldEvidence>;
  /** `model` if one was consulted, also where some values are the built-in reader's. */
  source: 'xml' | 'builtin' | 'model';
}
