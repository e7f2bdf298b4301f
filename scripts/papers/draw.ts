import { measureText, PDF, rgb } from '@libpdf/core';
import { BUYER, type Paper, sumsOf } from './paper.js';

type Colour = ReturnType<typeof rgb>;
type Pen = ReturnType<typeof penFor>;

const [WIDTH, HEIGHT, LEFT, RIGHT] = [595, 842, 56, 539];
const INK = rgb(0.12, 0.13, 0.16);
const GREY = rgb(0.42, 0.44, 0.48);
const RULE = rgb(0.86, 0.87, 0.89);
const WHITE = rgb(1, 1, 1);

const money = (cents: number) => (cents / 100).toLocaleString('en', { minimumFractionDigits: 2 });

/** One page for each paper. */
export function drawPapers(...papers: Paper[]): Promise<Uint8Array> {
  const pdf = PDF.create();
  for (const paper of papers) {
    const pen = penFor(pdf);
    drawHead(pen, paper);
    drawFoot(pen, paper, drawItems(pen, paper));
  }
  return pdf.save();
}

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

function drawHead(pen: Pen, { vendor, title, facts }: Paper): void {
  const color = rgb(...vendor.colour);
  const seller = [vendor.name, ...vendor.address];
  const isOrder = title === 'Purchase Order';
  const [[sender = '', ...address], recipient] = isOrder ? [BUYER, seller] : [seller, BUYER];
  pen.box(0, 0, WIDTH, 10, color);
  pen.text(sender, LEFT, 72, { size: 16, bold: true, color });
  for (const [at, line] of address.entries()) pen.text(line, LEFT, 92 + at * 13, { size: 9, color: GREY });
  pen.text(title, RIGHT, 74, { size: 22, bold: true, right: true });
  const heading = title === 'Packing Slip' ? 'Ship to' : 'Bill to';
  pen.text(isOrder ? 'Vendor' : heading, LEFT, 176, { size: 9, bold: true, color: GREY });
  for (const [at, line] of recipient.entries()) pen.text(line, LEFT, 192 + at * 14, { bold: at === 0 });
  for (const [at, [label, value]] of Object.entries(facts).entries()) {
    pen.text(label, 340, 176 + at * 17, { color: GREY });
    pen.text(value, RIGHT, 176 + at * 17, { right: true });
  }
}

/** The right edges of the columns of figures. */
function columnsOf({ title, items }: Paper): Record<string, number> {
  if (title === 'Packing Slip') return { Quantity: RIGHT - 8 };
  if (items.every((item) => item[4] === undefined))
    return { Quantity: 384, 'Unit price': 458, Amount: RIGHT - 8 };
  return { Quantity: 360, 'Unit price': 424, VAT: 468, Amount: RIGHT - 8 };
}

/** Gives the position below the table. */
function drawItems(pen: Pen, paper: Paper): number {
  const { vendor, items } = paper;
  const columns = Object.entries(columnsOf(paper));
  const row = (y: number, sku: string, description: string, figures: Record<string, string>, style = {}) => {
    pen.text(sku, LEFT + 8, y, style);
    pen.text(description, LEFT + 84, y, style);
    for (const [name, x] of columns) pen.text(figures[name] ?? name, x, y, { ...style, right: true });
  };
  pen.box(LEFT, 280, RIGHT - LEFT, 24, rgb(...vendor.colour));
  row(296, 'SKU', 'Description', {}, { size: 9, bold: true, color: WHITE });
  for (const [at, [sku, description, quantity, cents = 0, percent = vendor.tax.percent]] of items.entries()) {
    row(322 + at * 26, sku, description, {
      Quantity: String(quantity),
      'Unit price': money(cents),
      VAT: `${percent}%`,
      Amount: money(quantity * cents),
    });
    pen.box(LEFT, 331 + at * 26, RIGHT - LEFT, 0.5, RULE);
  }
  return 334 + items.length * 26;
}

function totalsOf(paper: Paper): string[][] {
  const { vendor, title, items, freightCents } = paper;
  if (title === 'Packing Slip')
    return [['Total quantity', String(items.reduce((sum, item) => sum + item[2], 0))]];
  const { goods, taxes, total } = sumsOf(paper);
  return [
    ['Subtotal', money(goods)],
    ...(freightCents ? [['Freight', money(freightCents)]] : []),
    ...taxes.map(({ percent, cents }) => [`${vendor.tax.label} ${percent}%`, money(cents)]),
    [`Total ${vendor.currency}`, money(total)],
  ];
}

function drawFoot(pen: Pen, paper: Paper, top: number): void {
  const totals = totalsOf(paper);
  for (const [at, [label = '', value = '']] of totals.entries()) {
    const bold = at === totals.length - 1;
    pen.text(label, 370, top + at * 19, { bold });
    pen.text(value, RIGHT - 8, top + at * 19, { bold, right: true });
  }
  if (paper.iban) pen.text(`Pay to IBAN ${paper.iban.replace(/.{4}/g, '$& ')}`, LEFT, 756, { size: 9 });
  pen.box(LEFT, 770, RIGHT - LEFT, 0.5, RULE);
  pen.text(paper.remark, LEFT, 788, { size: 9, color: GREY });
}
