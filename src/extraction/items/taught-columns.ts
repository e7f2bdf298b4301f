import { keyOf } from '../text/lexicon.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import type { ItemColumns } from './columns.js';

/** From a line's field to the heading of the column that a reviewer took it from. */
export type TaughtColumns = ReadonlyMap<string, string>;

/** The kinds of column that each field is read from, the plainest first. */
const SOURCES = new Map<string, ColumnKind[]>([
  ['sku', ['sku']],
  ['description', ['description', 'item']],
  ['quantity', ['quantity', 'shipped', 'ordered']],
  ['unit', ['unit']],
  ['unitPrice', ['unitPrice', 'price']],
  ['priceBaseQuantity', ['priceBase']],
  ['amount', ['amount', 'net', 'gross']],
  ['taxRate', ['taxRate']],
  ['poNumber', ['poNumber']],
]);

export function asTaught(columns: ItemColumns, taught: TaughtColumns): ItemColumns {
  return [...taught].reduce((current, [field, heading]) => {
    const kinds = SOURCES.get(field) ?? [];
    const own = current.find((column) => keyOf(column.heading) === keyOf(heading));
    if (!own || kinds.length === 0) return current;
    return current.map((column) => {
      if (column === own) return { ...column, kind: kinds[0] };
      return column.kind && kinds.includes(column.kind) ? { ...column, kind: 'other' as const } : column;
    });
  }, columns);
}
