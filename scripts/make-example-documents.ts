// Draws the sample PDFs in examples/documents. Every company in them is invented.
// Run it with: npx tsx scripts/make-example-documents.ts
import fs from 'node:fs';
import path from 'node:path';
import { measureText, PDF, rgb } from '@libpdf/core';

type Colour = ReturnType<typeof rgb>;
type Item = [sku: string, description: string, quantity: number, cents?: number];

interface Vendor {
  name: string;
  address: string[];
  colour: Colour;
  currency: string;
  tax: { label: string; percent: number };
}

interface Paper {
  vendor: Vendor;
  title: 'Invoice' | 'Packing Slip';
  facts: Record<string, string>;
  items: Item[];
  remark: string;
}

const [WIDTH, HEIGHT, LEFT, RIGHT] = [595, 842, 56, 539];
const [INK, GREY, RULE, WHITE] = [
  rgb(0.12, 0.13, 0.16),
  rgb(0.42, 0.44, 0.48),
  rgb(0.86, 0.87, 0.89),
  rgb(1, 1, 1),
];
const BUYER = ['Fennimore Cycle Works Ltd', '9 Foundry Yard', 'Leeds LS10 9ZZ', 'United Kingdom'];

const ALDERBROOK: Vendor = {
  name: 'Alderbrook Office Supply Ltd',
  address: ['14 Quill Lane', 'Bristol BS1 9ZZ', 'accounts@alderbrook.example'],
  colour: rgb(0.11, 0.38, 0.32),
  currency: 'GBP',
  tax: { label: 'VAT', percent: 20 },
};
const KESTRELMOOR: Vendor = {
  name: 'Kestrelmoor Packaging Inc.',
  address: ['2200 Carton Avenue', 'Dayton, OH 45402', 'billing@kestrelmoor.example'],
  colour: rgb(0.66, 0.3, 0.1),
  currency: 'USD',
  tax: { label: 'Sales tax', percent: 7.5 },
};
const TARNWICK: Vendor = {
  name: 'Tarnwick Fasteners Ltd',
  address: ['Unit 3, Rivet Park', 'Sheffield S9 9ZZ', 'dispatch@tarnwick.example'],
  colour: rgb(0.15, 0.27, 0.55),
  currency: 'GBP',
  tax: { label: 'VAT', percent: 20 },
};

const money = (cents: number) => (cents / 100).toLocaleString('en', { minimumFractionDigits: 2 });

/** Positions are from the top left corner. */
function penFor(pdf: PDF) {
  const page = pdf.addPage({ width: WIDTH, height: HEIGHT });
  return {
    text(text: string, x: number, y: number, { size = 10, bold = false, color = INK, right = false } = {}) {
      const font = bold ? 'Helvetica-Bold' : 'Helvetica';
      const start = right ? x - measureText(text, font, size) : x;
      page.drawText(text, { x: start, y: HEIGHT - y, size, font, color });
    },
    box(x: number, y: number, width: number, height: number, color: Colour) {
      page.drawRectangle({ x, y: HEIGHT - y - height, width, height, color });
    },
  };
}

type Pen = ReturnType<typeof penFor>;

function drawHead(pen: Pen, { vendor, title, facts }: Paper): void {
  pen.box(0, 0, WIDTH, 10, vendor.colour);
  pen.text(vendor.name, LEFT, 72, { size: 16, bold: true, color: vendor.colour });
  for (const [at, line] of vendor.address.entries())
    pen.text(line, LEFT, 92 + at * 13, { size: 9, color: GREY });
  pen.text(title, RIGHT, 74, { size: 22, bold: true, right: true });
  pen.text(title === 'Invoice' ? 'Bill to' : 'Ship to', LEFT, 176, { size: 9, bold: true, color: GREY });
  for (const [at, line] of BUYER.entries()) pen.text(line, LEFT, 192 + at * 14, { bold: at === 0 });
  for (const [at, [label, value]] of Object.entries(facts).entries()) {
    pen.text(label, 340, 176 + at * 17, { color: GREY });
    pen.text(value, RIGHT, 176 + at * 17, { right: true });
  }
}

/** Gives the position below the table. */
function drawItems(pen: Pen, { vendor, title, items }: Paper): number {
  const priced = title === 'Invoice';
  const row = (y: number, [sku, description, ...figures]: string[], style = {}) => {
    pen.text(sku ?? '', LEFT + 8, y, style);
    pen.text(description ?? '', LEFT + 84, y, style);
    for (const [at, x] of (priced ? [384, 458, RIGHT - 8] : [RIGHT - 8]).entries()) {
      pen.text(figures[at] ?? '', x, y, { ...style, right: true });
    }
  };
  pen.box(LEFT, 280, RIGHT - LEFT, 24, vendor.colour);
  row(296, ['SKU', 'Description', 'Quantity', 'Unit price', 'Amount'], { size: 9, bold: true, color: WHITE });
  for (const [at, [sku, description, quantity, cents = 0]] of items.entries()) {
    row(322 + at * 26, [sku, description, String(quantity), money(cents), money(quantity * cents)]);
    pen.box(LEFT, 331 + at * 26, RIGHT - LEFT, 0.5, RULE);
  }
  return 334 + items.length * 26;
}

function totalsOf({ vendor: { tax, currency }, title, items }: Paper): [string, string][] {
  if (title !== 'Invoice') return [['Total quantity', String(items.reduce((sum, item) => sum + item[2], 0))]];
  const net = items.reduce((sum, [, , quantity, cents = 0]) => sum + quantity * cents, 0);
  const taxed = Math.round((net * tax.percent) / 100);
  return [
    ['Subtotal', money(net)],
    [`${tax.label} ${tax.percent}%`, money(taxed)],
    [`Total ${currency}`, money(net + taxed)],
  ];
}

async function save(file: string, paper: Paper): Promise<void> {
  const pdf = PDF.create();
  const pen = penFor(pdf);
  drawHead(pen, paper);
  const top = drawItems(pen, paper);
  const totals = totalsOf(paper);
  for (const [at, [label, value]] of totals.entries()) {
    const bold = at === totals.length - 1;
    pen.text(label, 370, top + at * 19, { bold });
    pen.text(value, RIGHT - 8, top + at * 19, { bold, right: true });
  }
  pen.box(LEFT, 770, RIGHT - LEFT, 0.5, RULE);
  pen.text(paper.remark, LEFT, 788, { size: 9, color: GREY });
  const target = path.join(import.meta.dirname, '../examples/documents', file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, await pdf.save());
}

function invoice(vendor: Vendor, number: string, date: string, items: Item[], more = {}): Paper {
  const facts = { 'Invoice number': number, 'Invoice date': date, ...more };
  return { vendor, title: 'Invoice', facts, items, remark: 'Thank you for your business.' };
}

function slip(
  number: string,
  date: string,
  items: Item[],
  remark = 'Please check the goods on arrival.',
): Paper {
  const facts = { 'Packing slip number': number, Date: date, ...ORDER };
  return { vendor: TARNWICK, title: 'Packing Slip', facts, items, remark };
}

const ORDER = { 'Purchase order': 'PO-7731' };
const PAPER = ['PAP-A4-80', 'Copy paper A4, box of 5 reams'] as const;
const TONER = ['TNR-410K', 'Toner cartridge, black'] as const;
const PENS = ['PEN-GEL-12', 'Gel pens, pack of 12'] as const;
const CARTON = ['CTN-1400', 'Bicycle shipping carton'] as const;
const TAPE = ['TPE-48C', 'Packing tape, clear'] as const;
const BOLTS = ['BLT-M6-20', 'Socket bolt M6, stainless'] as const;
const NUTS = ['NUT-M6-NY', 'Lock nut M6'] as const;

const PAPERS: Record<string, Paper> = {
  'invoices/2026-01-12-alderbrook.pdf': invoice(ALDERBROOK, 'AOS-20417', '12 January 2026', [
    [...PAPER, 8, 2150],
    [...TONER, 2, 6800],
    [...PENS, 4, 900],
  ]),
  'invoices/2026-01-20-kestrelmoor.pdf': invoice(KESTRELMOOR, 'KP-88213', 'January 20, 2026', [
    [...CARTON, 120, 840],
    [...TAPE, 36, 275],
  ]),
  'invoices/2026-02-09-alderbrook.pdf': invoice(ALDERBROOK, 'AOS-20655', '9 February 2026', [
    [...PAPER, 10, 2150],
    [...PENS, 3, 900],
  ]),
  'invoices/2026-02-17-kestrelmoor.pdf': invoice(KESTRELMOOR, 'KP-88790', 'February 17, 2026', [
    [...CARTON, 150, 798],
    [...TAPE, 24, 275],
  ]),
  'invoices/2026-03-09-alderbrook.pdf': invoice(ALDERBROOK, 'AOS-20902', '9 March 2026', [
    [...PAPER, 8, 2365],
    [...TONER, 2, 7450],
    [...PENS, 5, 900],
  ]),
  'deliveries/1-slip-5501.pdf': slip('PS-5501', '16 February 2026', [
    [...BOLTS, 400],
    [...NUTS, 200],
  ]),
  'deliveries/2-slip-5502.pdf': slip('PS-5502', '19 February 2026', [
    [...BOLTS, 200],
    [...NUTS, 400],
  ]),
  'deliveries/3-slip-5502-corrected.pdf': slip(
    'PS-5502',
    '20 February 2026',
    [
      [...BOLTS, 200],
      [...NUTS, 350],
    ],
    'Corrected after a recount.',
  ),
  'deliveries/4-invoice.pdf': invoice(
    TARNWICK,
    'TF-30984',
    '2 March 2026',
    [
      [...BOLTS, 600, 42],
      [...NUTS, 550, 18],
    ],
    ORDER,
  ),
};

for (const [file, paper] of Object.entries(PAPERS)) await save(file, paper);
