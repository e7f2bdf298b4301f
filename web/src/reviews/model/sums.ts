import { add, divide, multiply, round, subtract } from '../../../../src/core/decimal.js';
import { isObject, type Json } from '../../../../src/core/json.js';

export interface Sum {
  /** What was added up. */
  label: string;
  sum: number;
  /** The field that it should come to, if there is one. */
  against?: { label: string; value: number; difference: number };
}

const numeric = (value: Json | undefined) => (typeof value === 'number' ? value : undefined);

function amountsOf(list: Json | undefined): number | undefined {
  const amounts = (Array.isArray(list) ? list : [])
    .filter(isObject)
    .flatMap(({ amount }) => numeric(amount) ?? []);
  return amounts.length > 0 ? amounts.reduce(add) : undefined;
}

function compared(label: string, sum: number, name: string, value: number | undefined): Sum {
  if (value === undefined) return { label, sum };
  return { label, sum, against: { label: name, value, difference: subtract(sum, value) } };
}

const agrees = ({ against }: Sum) => against?.difference === 0;

/** The sums of an invoice, an order or a receipt. Charges may be printed before the subtotal or after it. */
export function sumsOf(record: Json | undefined): Sum[] {
  if (!isObject(record)) return [];
  const lines = amountsOf(record.lines);
  const charges = amountsOf(record.charges);
  const [subtotal, tax, total] = [record.subtotal, record.tax, record.total].map(numeric);

  function toTotal(label: string, base: number, taxed: boolean, charged: boolean): Sum {
    const parts = Object.entries({ charges: charged ? charges : undefined, tax: taxed ? tax : undefined });
    const present = parts.filter(([, value]) => value !== undefined);
    const sum = present.reduce((sofar, [, value]) => add(sofar, value ?? 0), base);
    return compared([label, ...present.map(([name]) => name)].join(' + '), sum, 'total', total);
  }

  function fromSubtotal(base: number): Sum {
    const plain = toTotal('Subtotal', base, true, false);
    return agrees(plain) ? plain : toTotal('Subtotal', base, true, true);
  }

  if (lines === undefined) return subtotal === undefined ? [] : [fromSubtotal(subtotal)];
  if (record.linesIncludeTax === true) {
    return [
      toTotal('Lines', lines, false, true),
      ...(subtotal === undefined ? [] : [fromSubtotal(subtotal)]),
    ];
  }
  if (subtotal === undefined) {
    const untaxed = toTotal('Lines', lines, false, true);
    return [
      agrees(untaxed) && record.linesIncludeTax !== false ? untaxed : toTotal('Lines', lines, true, true),
    ];
  }
  const alone = compared('Lines', lines, 'subtotal', subtotal);
  const charged = compared('Lines + charges', add(lines, charges ?? 0), 'subtotal', subtotal);
  if (agrees(alone)) return [alone, toTotal('Subtotal', subtotal, true, true)];
  if (agrees(charged)) return [charged, toTotal('Subtotal', subtotal, true, false)];
  return [alone, fromSubtotal(subtotal)];
}

/** What a line's quantity and price come to, if that is not its amount. */
export function otherProduct(line: Json | undefined): number | undefined {
  if (!isObject(line)) return undefined;
  const [quantity, price, per] = [line.quantity, line.unitPrice, line.priceBaseQuantity].map(numeric);
  if (quantity === undefined || price === undefined) return undefined;
  const product = round(divide(multiply(quantity, price), per || 1), 2);
  return product === line.amount ? undefined : product;
}
