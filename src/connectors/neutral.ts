import { z } from 'zod';
import { parseTimestamp } from '../core/dates.js';
import { isObject, type JsonObject } from '../core/json.js';
import { invalidData } from './faults.js';
import { numberIn, withoutEmpty } from './values.js';

const DOCUMENT_FIELDS = ['vendorId', 'number', 'date', 'dueDate', 'currency', 'total', 'tax', 'status'];

/** The entities that have one name and one shape in every system, and the fields that they can be found by. */
export const NEUTRAL_FIELDS = {
  vendor: ['taxId', 'iban', 'email'],
  item: ['sku'],
  account: ['number'],
  taxCode: ['rate'],
  bill: DOCUMENT_FIELDS,
  vendorCredit: DOCUMENT_FIELDS,
  purchaseOrder: DOCUMENT_FIELDS,
};

export type NeutralEntity = keyof typeof NEUTRAL_FIELDS;

export function neutralEntity(name: string): NeutralEntity | undefined {
  return Object.hasOwn(NEUTRAL_FIELDS, name) ? (name as NeutralEntity) : undefined;
}

export function isDocument(entity: NeutralEntity | undefined): boolean {
  return entity !== undefined && NEUTRAL_FIELDS[entity] === DOCUMENT_FIELDS;
}

const text = z.union([z.string().trim(), z.number().transform(String)], 'must be text').optional();
const number = z.preprocess((value) => numberIn(value) ?? value, z.number('must be a number')).optional();
const date = z
  .string('must be a date')
  .refine((day) => /^\d{4}-\d\d-\d\d$/.test(day) && parseTimestamp(day), 'must be a date as YYYY-MM-DD')
  .optional();
/** Fields that Extract gives, and that mean nothing to the books. */
const ignored = z.unknown().optional();

/** An empty field counts as left out. Those that are not neutral are the service's own, and go to `native`. */
function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const split = (value: unknown) => {
    if (!isObject(value)) return value;
    const others = Object.entries(value).filter(([name]) => !Object.hasOwn(shape, name));
    return { ...withoutEmpty(value), native: Object.fromEntries(others) };
  };
  return z.preprocess(split, z.object({ ...shape, native: z.custom<JsonObject>() }, 'must be an object'));
}

const line = fields({
  description: text,
  quantity: number,
  unitPrice: number,
  priceBaseQuantity: number,
  amount: number,
  accountId: text,
  itemId: text,
  taxCodeId: text,
  taxRate: number,
  orderLineId: text,
  sku: ignored,
  unit: ignored,
  poNumber: ignored,
});
const lines = z.array(line, 'must be a list').optional();

const document = fields({
  vendorId: text,
  number: text,
  date,
  dueDate: date,
  currency: z
    .string('must be text')
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, 'must be a code such as EUR')
    .optional(),
  status: z.enum(['open', 'closed'], 'must be open or closed').optional(),
  orderId: text,
  accountId: text,
  lines,
  charges: lines,
  linesIncludeTax: z.boolean('must be true or false').optional(),
  tax: number,
  taxes: z.array(fields({ rate: number }), 'must be a list').optional(),
  taxCodeId: text,
  taxCodes: z.record(z.string(), text, 'must be an object of rates and ids').optional(),
  taxAccountId: text,
});

const vendor = fields({ name: text, taxId: text, email: text });
const item = fields({ name: text, sku: text, unitCost: number, accountId: text });

export type GivenLine = z.output<typeof line>;
export type GivenDocument = z.output<typeof document>;

function reader<Output>(schema: z.ZodType<Output>) {
  return (data: JsonObject): Output => {
    const parsed = schema.safeParse(data);
    if (parsed.success) return parsed.data;
    const faults = parsed.error.issues.map(({ path, message }) => `"${z.core.toDotPath(path)}" ${message}`);
    throw invalidData(`In the data, ${faults.slice(0, 5).join(', and ')}.`);
  };
}

export const readDocument = reader(document);
export const readVendor = reader(vendor);
export const readItem = reader(item);
