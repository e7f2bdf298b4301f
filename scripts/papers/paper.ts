// What the sample documents say. Every company and account in them is invented.

export interface Vendor {
  name: string;
  address: string[];
  colour: [red: number, green: number, blue: number];
  currency: string;
  tax: { label: string; percent: number };
}

/** The tax rate is the vendor's, unless given. */
export type Item = [sku: string, description: string, quantity: number, cents?: number, taxPercent?: number];

export interface Paper {
  vendor: Vendor;
  title: 'Invoice' | 'Credit Note' | 'Purchase Order' | 'Packing Slip';
  facts: Record<string, string>;
  items: Item[];
  freightCents?: number;
  iban?: string;
  remark: string;
}

export const BUYER = ['Fennimore Cycle Works Ltd', '9 Foundry Yard', 'Leeds LS10 9ZZ', 'United Kingdom'];

export const ALDERBROOK: Vendor = {
  name: 'Alderbrook Office Supply Ltd',
  address: ['14 Quill Lane', 'Bristol BS1 9ZZ', 'accounts@alderbrook.example'],
  colour: [0.11, 0.38, 0.32],
  currency: 'GBP',
  tax: { label: 'VAT', percent: 20 },
};
export const KESTRELMOOR: Vendor = {
  name: 'Kestrelmoor Packaging Inc.',
  address: ['2200 Carton Avenue', 'Dayton, OH 45402', 'billing@kestrelmoor.example'],
  colour: [0.66, 0.3, 0.1],
  currency: 'USD',
  tax: { label: 'Sales tax', percent: 7.5 },
};
export const TARNWICK: Vendor = {
  name: 'Tarnwick Fasteners Ltd',
  address: ['Unit 3, Rivet Park', 'Sheffield S9 9ZZ', 'dispatch@tarnwick.example'],
  colour: [0.15, 0.27, 0.55],
  currency: 'GBP',
  tax: { label: 'VAT', percent: 20 },
};

type More = Partial<Paper>;

export function invoice(vendor: Vendor, number: string, date: string, items: Item[], more: More = {}): Paper {
  const facts = { 'Invoice number': number, 'Invoice date': date, ...more.facts };
  return { vendor, title: 'Invoice', items, remark: 'Thank you for your business.', ...more, facts };
}

export function creditNote(
  vendor: Vendor,
  number: string,
  date: string,
  items: Item[],
  more: More = {},
): Paper {
  const facts = { 'Credit note number': number, Date: date, ...more.facts };
  return { vendor, title: 'Credit Note', items, remark: 'For goods returned.', ...more, facts };
}

export function order(vendor: Vendor, number: string, date: string, items: Item[]): Paper {
  const facts = { 'Order number': number, 'Order date': date };
  return { vendor, title: 'Purchase Order', facts, items, remark: 'Please quote the number on all papers.' };
}

export function slip(vendor: Vendor, number: string, date: string, items: Item[], more: More = {}): Paper {
  const facts = { 'Packing slip number': number, Date: date, ...more.facts };
  return {
    vendor,
    title: 'Packing Slip',
    items,
    remark: 'Please check the goods on arrival.',
    ...more,
    facts,
  };
}

/** In cents. Freight is taxed at the vendor's own rate. */
export function sumsOf({ vendor, items, freightCents = 0 }: Paper) {
  const bases = new Map(freightCents ? [[vendor.tax.percent, freightCents]] : []);
  let goods = 0;
  for (const [, , quantity, cents = 0, percent = vendor.tax.percent] of items) {
    bases.set(percent, (bases.get(percent) ?? 0) + quantity * cents);
    goods += quantity * cents;
  }
  const taxes = [...bases].map(([percent, base]) => ({ percent, cents: Math.round((base * percent) / 100) }));
  return { goods, taxes, total: taxes.reduce((sum, { cents }) => sum + cents, goods + freightCents) };
}

/** A British IBAN with right check digits, at a bank that does not exist. */
export function ibanOf(accountNumber: string): string {
  const account = `ZZZZ000000${accountNumber}`;
  const digits = [...`${account}GB00`].map((character) => Number.parseInt(character, 36)).join('');
  return `GB${String(98n - (BigInt(digits) % 97n)).padStart(2, '0')}${account}`;
}
