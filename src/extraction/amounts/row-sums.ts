import type { Span } from '../../documents/layout/model.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import type { Figure } from './figures.js';
import { meaningOf } from './roles.js';

/** The rates that are in use, in per cent. Any two amounts have some ratio, so only these count as a tax. */
export const USUAL_RATES = [
  5, 5.5, 6, 7, 7.7, 8, 8.1, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 27, 28,
];

/** A row of totals that gives the net, the tax and their sum says which is which in any language. */
export function netTaxAndGross(label: Span | undefined, numbers: PrintedNumber[]): Figure[] {
  const role = label && meaningOf(label).roles[0];
  const [net, tax, gross] = numbers.filter((number) => number.isMoney).slice(-3);
  if (!net || !tax || !gross || (role && !['total', 'subtotal', 'gross'].includes(role))) return [];
  if (!isTaxed(net, tax, gross)) return [];
  const weight = role ? 0.8 : 0.5;
  return [
    { number: net, role: 'net', weight, label },
    { number: tax, role: 'tax', weight, label },
    { number: gross, role: 'total', weight, label },
  ];
}

function isTaxed(net: PrintedNumber, tax: PrintedNumber, gross: PrintedNumber): boolean {
  if (tax.value === 0 || cents(net.value) + cents(tax.value) !== cents(gross.value)) return false;
  return USUAL_RATES.some((rate) => Math.abs((net.value * rate) / 100 - tax.value) < 0.03);
}

/** Where there are several tax rates, what one of them comes to is only a part of the total. */
export function withoutGrossOfRates(figures: Figure[]): Figure[] {
  const rows = figures.filter(({ base }) => base);
  if (
    new Set(rows.map(({ rate }) => rate?.value)).size < 2 ||
    new Set(rows.map(({ base }) => base?.value)).size < 2
  )
    return figures;
  const gross = new Map(
    rows.map(({ number, base }) => [number.line, cents(number.value) + cents(base?.value ?? 0)]),
  );
  const isGross = ({ number, role }: Figure) =>
    role !== 'base' && gross.get(number.line) === cents(number.value);
  return figures.filter((figure) => !isGross(figure));
}
