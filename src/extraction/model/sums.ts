import { add } from '../../core/decimal.js';
import { isObject, type Json, type JsonObject } from '../../core/json.js';
import { multipliesOut } from '../items/columns.js';

const TOTALS = ['subtotal', 'tax', 'total'];
const FIGURES = ['quantity', 'unitPrice', 'amount'];

const objectsIn = (value: Json | undefined) =>
  Array.isArray(value) ? value.map((each) => (isObject(each) ? each : {})) : [];
const numberIn = (object: JsonObject, name: string) =>
  typeof object[name] === 'number' ? object[name] : Number.NaN;

export const amountsIn = (list: Json | undefined): number[] =>
  objectsIn(list).map((entry) => numberIn(entry, 'amount'));

/** Whether the lines come to the subtotal or the total, with or without the charges. */
export function linesAddUp(data: JsonObject): boolean {
  const [lines, charges] = [amountsIn(data.lines), amountsIn(data.charges)];
  return [lines, [...lines, ...charges]].some(
    (amounts) =>
      amounts.every(Number.isFinite) && [data.subtotal, data.total].includes(amounts.reduce(add, 0)),
  );
}

/** The paths of values that bear each other out. */
export function agreeingGroups(data: JsonObject): string[][] {
  const [subtotal = 0, tax = 0, total = 0] = TOTALS.map((name) => numberIn(data, name));
  const isTaxed = tax !== 0 && Math.abs(tax) < Math.abs(subtotal);
  const lines = objectsIn(data.lines);
  return [
    ...(isTaxed && Math.abs(subtotal + tax - total) < 0.005 ? [TOTALS] : []),
    ...(lines.length > 1 && linesAddUp(data) ? [lines.map((_, at) => `lines[${at}].amount`)] : []),
    ...lines.flatMap((line, at) => (isProduct(line) ? [FIGURES.map((name) => `lines[${at}].${name}`)] : [])),
  ];
}

/** Any amount is once itself, and a row's number is often a 1 beside it, so that proves nothing. */
function isProduct(line: JsonObject): boolean {
  const [quantity = 0, price = 0, amount = 0] = FIGURES.map((name) => numberIn(line, name));
  return quantity !== 1 && multipliesOut(quantity, price, amount);
}
