import { DATE_FILTERS } from './dates.js';
import type { Filter } from './define.js';
import { formatDate } from './format-date.js';
import { LIST_FILTERS } from './lists.js';
import { match } from './match.js';
import { NUMBER_FILTERS } from './numbers.js';
import { ORDER_FILTERS } from './order.js';
import { RECORD_FILTERS } from './records.js';
import { table } from './table.js';
import { TEXT_FILTERS } from './text.js';
import { contains, where } from './where.js';

/** Every filter by name, with the usage and description that the editor completes from. */
export const FILTERS: ReadonlyMap<string, Filter> = new Map(
  Object.entries({
    ...TEXT_FILTERS,
    ...LIST_FILTERS,
    ...ORDER_FILTERS,
    ...RECORD_FILTERS,
    ...NUMBER_FILTERS,
    ...DATE_FILTERS,
    contains,
    formatDate,
    match,
    table,
    where,
  }),
);
