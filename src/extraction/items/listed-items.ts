import type { Line, Span } from '../../documents/layout/model.js';
import type { DocumentText } from '../text/document.js';
import { labelsOn, slotsOf } from '../text/labels.js';
import { COLUMNS } from '../vocabulary/lexicons.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import { numberIn } from './columns.js';
import type { Item } from './item.js';

type Field = 'sku' | 'description' | 'quantity' | 'unit' | 'unitPrice' | 'amount' | 'taxRate';

const FIELDS: Partial<Record<ColumnKind, Field>> = {
  sku: 'sku',
  item: 'description',
  description: 'description',
  quantity: 'quantity',
  unit: 'unit',
  unitPrice: 'unitPrice',
  price: 'unitPrice',
  amount: 'amount',
  net: 'amount',
  taxRate: 'taxRate',
};

const MOST_WITH_TAX = 1.3;
const LAST_FIGURE = /^(?: ?\([^)]*\)|\))?\s[\d.,]+$/;

/** Items printed as forms, one after another: "Description: …", "Quantity: …". A repeated label begins the next. */
export function findListedItems(text: DocumentText): Item[] {
  const records = [new Map<Field, Span>()];
  for (const [field, value] of text.lines.flatMap(fieldsOn)) {
    const record = records.at(-1) as Map<Field, Span>;
    if (!record.has(field) || !record.has('quantity')) record.set(field, value);
    else if (record.has('amount')) records.push(new Map([[field, value]]));
  }
  const items = records.map((record) => itemOf(text, record));
  const single = items[0] && asSingleItem(items[0]);
  if (single) return [single];
  return items.filter((item) => item.quantity && item.amount && (item.sku ?? item.description[0]));
}

/** One thing with its price needs no quantity, and the amount after it is the document's total. */
function asSingleItem(item: Item): Item | undefined {
  const { quantity, unitPrice, amount, description, lines } = item;
  if (quantity || !unitPrice?.isMoney || description.length === 0) return undefined;
  // More than a tax could add: the price is a rate, and its quantity is not printed.
  if (amount && amount.value > MOST_WITH_TAX * unitPrice.value) return undefined;
  return {
    ...item,
    lines: lines.filter((line) => line !== amount?.line),
    amount: unitPrice,
    unitPrice: undefined,
  };
}

function fieldsOn(line: Line): [Field, Span][] {
  const isPair = line.phrases.length === 2;
  if (line.phrases.length > 2 && !line.text.includes(':')) return [];
  return labelsOn(line, COLUMNS).flatMap((label): [Field, Span][] => {
    const field = FIELDS[label.kinds[0] as ColumnKind];
    const rest = line.text.slice(label.end);
    const endsInFigure = label.start === label.phrase.start && LAST_FIGURE.test(rest);
    const isField =
      label.standsAlone &&
      (/^[.)]?(?: ?\([^)]*\))? ?:/.test(rest) ||
        endsInFigure ||
        (isPair && label.start === 0 && rest[0] === '\t'));
    const value = isField ? slotsOf(label).find((slot) => slot.side !== 'below') : undefined;
    return field && value ? [[field, value]] : [];
  });
}

function itemOf(text: DocumentText, record: Map<Field, Span>): Item {
  const number = (field: Field) => numberIn(text, record.get(field));
  const description = record.get('description');
  return {
    lines: [...new Set([...record.values()].map(({ line }) => line))],
    description: description ? [description] : [],
    sku: record.get('sku'),
    unit: record.get('unit'),
    quantity: number('quantity'),
    unitPrice: number('unitPrice'),
    amount: number('amount'),
    taxRate: number('taxRate'),
  };
}
