import type { Span } from '../../documents/layout/model.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import type { Figure } from './figures.js';
import { meaningOf } from './roles.js';

/** The rates that are in use, in per cent. Any two amounts have some ratio, so only these count as a tax. */
const USUAL_RATES = [
  5, 5.5, 6, 7, 7.7, 8, 8.1, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 27, 28,
];

/** A row of totals that gives the net, the tax and their sum says which is which in any language. */
export function netTaxAndGross(label: Span | undefined, numbers: PrintedNumber[]): Figure[] {
  const role = label && meaningOf(label).roles[0];
  const [net, tax, gross] = numbers.filter((number) => number.isMoney).slice(-3);
  if (!net || !tax || !gross || (role && !['total', 'subtotal', 'gross'].includes(role))) return [];
  return isTaxed(net, tax, gross) ? figuresOf([net, tax, gross], role ? 0.8 : 0.5, label) : [];
}

/** So do three such amounts one under the other, where no label of theirs is understood. */
export function withStackedSums(figures: Figure[]): Figure[] {
  if (figures.some(({ role, weight }) => role === 'tax' && weight >= 0.5)) return figures;
  const found = figures.flatMap((figure, at) => {
    const [net, tax, gross] = [figure, figures[at + 1], figures[at + 2]];
    if (!tax || !gross || !isUnnamed(tax) || gross.number.line.index - net.number.line.index !== 2) return [];
    const numbers = [net.number, tax.number, gross.number] as const;
    return isUnnamed(gross) && isTaxed(...numbers) ? figuresOf(numbers, 0.45, undefined) : [];
  });
  return [...figures, ...found];
}

const isUnnamed = ({ role }: Figure) => role === 'none' || role === 'amount';

function isTaxed(net: PrintedNumber, tax: PrintedNumber, gross: PrintedNumber): boolean {
  if (tax.value === 0 || cents(net.value) + cents(tax.value) !== cents(gross.value)) return false;
  return USUAL_RATES.some((rate) => Math.abs((net.value * rate) / 100 - tax.value) < 0.03);
}

function figuresOf(
  [net, tax, gross]: readonly [PrintedNumber, PrintedNumber, PrintedNumber],
  weight: number,
  label: Span | undefined,
): Figure[] {
  return [
    { number: net, role: 'net', weight, label },
    { number: tax, role: 'tax', weight, label },
    { number: gross, role: 'total', weight, label },
  ];
}
