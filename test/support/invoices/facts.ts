import type { Random } from './random.js';
import type { Style } from './style.js';
import { wordingsOf } from './wordings.js';

export type Kind = 'invoice' | 'purchaseOrder' | 'packingSlip';

export interface Company {
  name: string;
  street: string;
  town: string;
  domain: string;
  taxId: string;
  iban: string;
}

export interface LineFacts {
  sku: string;
  /** One entry for each printed line. */
  description: string[];
  quantity: number;
  unitPrice: number;
  amount: number;
  taxRate: number;
}

export type Facts = ReturnType<typeof inventFacts>;

const NAMES = [
  'Alder',
  'Borvik',
  'Castell',
  'Dunmere',
  'Elvara',
  'Fennick',
  'Galdor',
  'Halvard',
  'Istra',
  'Jorvel',
];
const TRADES = ['Technik', 'Nova', 'Industrial', 'Logistica', 'Partners', 'Metal'];
const DAY = 86_400_000;

const toCents = (value: number) => Math.round(value * 100) / 100;
const sum = (values: number[]) => toCents(values.reduce((a, b) => a + b, 0));

export function inventCompany(random: Random, style: Style, unlike?: Company): Company {
  const name = random.pick(NAMES.filter((each) => !unlike?.name.startsWith(each)));
  const account = random.digits(18);
  const siren = random.digits(9);
  const twoDigits = (value: bigint | number) => String(value).padStart(2, '0');
  return {
    name: `${name} ${random.pick(TRADES)} ${random.pick(wordingsOf('legalForm', style.language))}`,
    street: style.word('street').replace('#', String(random.int(1, 120))),
    town: wordingsOf('town', style.language).at(style.currency === 'USD' ? -1 : 0) as string,
    domain: `${name.toLowerCase()}.example`,
    taxId: `FR${twoDigits((12 + 3 * (Number(siren) % 97)) % 97)}${siren}`,
    iban: `DE${twoDigits(98n - (BigInt(`${account}131400`) % 97n))}${account}`,
  };
}

function inventLine(random: Random, style: Style, rates: number[]): LineFacts {
  const quantity = random.pick([1, 1, 2, 3, 5, 12, 40, 250, 2.5]);
  const unitPrice = random.int(20, random.pick([900, 9_000, 190_000])) / 100;
  const details = Array.from({ length: random.pick([0, 0, 0, 1, 2]) }, () =>
    random.pick(wordingsOf('detail', style.language)),
  );
  return {
    sku: `${random.pick(['AX', 'KB', 'T'])}-${random.digits(4)}`,
    description: [random.pick(wordingsOf('goods', style.language)), ...details],
    quantity,
    unitPrice,
    amount: toCents(quantity * unitPrice),
    taxRate: random.pick(rates),
  };
}

function inventCharges(random: Random, style: Style, lineSum: number) {
  const freight = { description: style.word('freight'), amount: random.int(400, 6_000) / 100 };
  const discount = { description: style.word('discount'), amount: -toCents(lineSum * 0.05) };
  return [...(random.chance(0.15) ? [discount] : []), ...(random.chance(0.3) ? [freight] : [])];
}

/** What a document says, before it is laid out. */
export function inventFacts(random: Random, style: Style, lineCount: number | undefined) {
  const rates = random.pick([[20], [19], [21], [19, 7], [20, 5.5]]);
  const count = lineCount ?? random.pick([1, 2, 3, 4, 6, 9, 14, 45]);
  const lines = Array.from({ length: count }, () => inventLine(random, style, rates));
  const lineSum = sum(lines.map((line) => line.amount));
  const used = rates.filter((rate) => lines.some((line) => line.taxRate === rate));
  const charges = used.length === 1 ? inventCharges(random, style, lineSum) : [];
  const taxes = used.map((rate) => {
    const priced = sum(
      [...lines.filter((line) => line.taxRate === rate), ...charges].map(({ amount }) => amount),
    );
    const amount = toCents((priced * rate) / (style.pricesIncludeTax ? 100 + rate : 100));
    return { rate, base: style.pricesIncludeTax ? toCents(priced - amount) : priced, amount };
  });
  const [net, tax] = [sum(taxes.map(({ base }) => base)), sum(taxes.map(({ amount }) => amount))];
  const issued = Date.UTC(2023, 0, random.int(1, 700));
  const day = (offset: number) => new Date(issued + offset * DAY).toISOString().slice(0, 10);
  return {
    number: random.pick([
      random.digits(7),
      `${day(0).slice(0, 4)}-${random.digits(4)}`,
      `RX/${random.digits(5)}`,
    ]),
    poNumber: random.pick([`45${random.digits(8)}`, `PO-${random.digits(5)}`]),
    deliveryNumber: `D${random.digits(6)}`,
    customerNumber: random.digits(6),
    dates: { issued: day(0), due: day(random.pick([14, 30, 45])), delivered: day(-random.int(1, 9)) },
    lines,
    lineSum,
    charges,
    taxes,
    net,
    tax,
    total: sum([net, tax]),
  };
}
