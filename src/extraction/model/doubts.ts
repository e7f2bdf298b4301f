import { isObject, type Json } from '../../core/json.js';
import { parsePath, valueAt } from '../../core/path.js';
import type { Extraction, ExtractRequest, PresetName } from '../request.js';

/** Nearly every document lacks some field of a preset. Only the lack of these is a sign of a bad reading. */
const EXPECTED: Record<PresetName, string[]> = {
  invoice: ['vendorName', 'invoiceNumber', 'invoiceDate', 'total', 'lines'],
  receipt: ['vendorName', 'invoiceDate', 'total'],
  purchaseOrder: ['poNumber', 'orderDate', 'lines'],
  packingSlip: ['deliveryNumber', 'lines'],
};

export function isAbsent(value: Json | undefined): boolean {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).every(isAbsent);
  return value === undefined || value === null;
}

export const propertyOf = (path: string): string => String(parsePath(path)?.[0] ?? path);

/** Whether a value is unverified, or one that should be there is missing. */
export function leavesDoubt(
  { data, fields, source }: Extraction,
  { schema, extraFields }: ExtractRequest,
): boolean {
  const isExpected = (name: string) =>
    typeof schema !== 'string' ||
    Object.hasOwn(extraFields ?? {}, name) ||
    (source !== 'xml' && EXPECTED[schema].includes(name));
  return Object.entries(fields).some(
    ([path, { verified }]) =>
      !verified && (isExpected(propertyOf(path)) || !isAbsent(valueAt(data, parsePath(path) ?? [path]))),
  );
}
