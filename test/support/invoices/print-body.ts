import type { LineFacts } from './facts.js';
import type { Job } from './print-head.js';
import { type Alignment, BOTTOM, LEFT, RIGHT } from './sheet.js';
import type { ColumnName } from './style.js';

interface Column {
  name: ColumnName;
  left: number;
  right: number;
}

const WIDTHS = {
  position: 28,
  sku: 52,
  description: 0,
  quantity: 52,
  unit: 42,
  unitPrice: 72,
  taxRate: 48,
  amount: 76,
};
const PRICED: ColumnName[] = ['unitPrice', 'taxRate', 'amount'];
const NUMERIC: ColumnName[] = ['quantity', ...PRICED];
const PADDING = 5;

export function columnsOf({ kind, style }: Pick<Job, 'kind' | 'style'>): ColumnName[] {
  return style.columns.filter((name) => kind !== 'packingSlip' || !PRICED.includes(name));
}

function placeColumns(job: Job): Column[] {
  const names = columnsOf(job);
  const spare = RIGHT - LEFT - names.reduce((sum, name) => sum + WIDTHS[name], 0);
  let right = LEFT;
  return names.map((name) => {
    const left = right;
    right += WIDTHS[name] || spare;
    return { name, left: left + PADDING, right: right - PADDING };
  });
}

function putCell(
  { sheets }: Job,
  text: string,
  column: Column,
  options: { align?: Alignment; y?: number; bold?: boolean },
) {
  const align = options.align ?? (NUMERIC.includes(column.name) ? 'right' : 'left');
  const x = { left: column.left, centre: (column.left + column.right) / 2, right: column.right }[align];
  sheets.put(text, x, { ...options, align });
}

function printHeadings(job: Job, columns: Column[]): void {
  const { style, sheets } = job;
  const align = style.headings === 'as the cells' ? undefined : style.headings;
  let depth = 1;
  for (const column of columns) {
    const heading = style.word(column.name);
    const parts =
      sheets.widthOf(heading, sheets.size, true) > column.right - column.left - 12
        ? heading.split(' ')
        : [heading];
    for (const [at, part] of parts.entries())
      putCell(job, part, column, { align, bold: true, y: sheets.y + at * sheets.leading });
    depth = Math.max(depth, parts.length);
  }
  sheets.y += depth * sheets.leading + 7;
}

function printRow(job: Job, columns: Column[], line: LineFacts, index: number): void {
  const { style, sheets } = job;
  const cells = {
    position: String(index + 1),
    sku: line.sku,
    quantity: style.number(line.quantity, Number.isInteger(line.quantity) ? 0 : 2),
    unit: style.word('piece'),
    unitPrice: style.money(line.unitPrice),
    taxRate: rateText(job, line.taxRate),
    amount: style.money(line.amount),
  };
  const depth = (line.description.length - 1) * sheets.leading;
  const y = sheets.y + depth * { top: 0, middle: 0.5, bottom: 1 }[style.figures];
  for (const column of columns) {
    if (column.name === 'description') sheets.block(line.description, column.left, sheets.y);
    else putCell(job, cells[column.name], column, { y });
  }
  sheets.y += depth + sheets.leading + 5;
}

const rateText = ({ style }: Job, rate: number) => `${style.number(rate, Number.isInteger(rate) ? 0 : 1)}%`;

export function printTable(job: Job): void {
  const { kind, style, sheets, facts } = job;
  const columns = placeColumns(job);
  let sum = 0;
  const printCarried = () => {
    if (!style.carriesSum || kind === 'packingSlip') return;
    sheets.put(style.word('carried'), 340);
    putCell(job, style.money(sum), columns.find(({ name }) => name === 'amount') as Column, {});
    sheets.y += sheets.leading + 5;
  };
  printHeadings(job, columns);
  for (const [index, line] of facts.lines.entries()) {
    if (sheets.y + 4 * sheets.leading > BOTTOM) {
      printCarried();
      sheets.turn();
      if (style.repeatsHeadings) printHeadings(job, columns);
      printCarried();
    }
    printRow(job, columns, line, index);
    sum += line.amount;
  }
}

function totalsOf(job: Job): [label: string, amount: string][] {
  const { style, facts } = job;
  const taxes = facts.taxes.map(({ rate, base, amount }): [string, string] => {
    const label = `${style.word(style.pricesIncludeTax ? 'includedTax' : 'tax')} ${rateText(job, rate)}`;
    const showsBase = facts.taxes.length > 1 && style.totals !== 'row';
    return [showsBase ? `${label} ${style.word('on')} ${style.money(base)}` : label, style.money(amount)];
  });
  const charges = facts.charges.map(({ description, amount }): [string, string] => [
    description,
    style.money(amount),
  ]);
  const sums: [string, string][] =
    charges.length > 0 ? [[style.word('subtotal'), style.money(facts.lineSum)], ...charges] : [];
  const net: [string, string] = [style.word('net'), style.money(facts.net)];
  const total: [string, string] = [style.word('total'), style.money(facts.total, true)];
  return style.pricesIncludeTax ? [...sums, total, ...taxes, net] : [...sums, net, ...taxes, total];
}

export function printTotals(job: Job): void {
  const { style, sheets } = job;
  const totals = totalsOf(job);
  sheets.y += 10;
  if (sheets.y + 14 * totals.length > BOTTOM - 20) sheets.turn();
  for (const [at, [label, amount]] of totals.entries()) {
    if (style.totals === 'row') {
      const x = RIGHT - (totals.length - 1 - at) * 88;
      sheets.put(label, x, { align: 'right', bold: true });
      sheets.put(amount, x, { align: 'right', y: sheets.y + 13 });
    } else {
      sheets.put(label, style.totals === 'left' ? LEFT + PADDING : 330);
      sheets.put(amount, RIGHT - PADDING, { align: 'right' });
      sheets.y += 14;
    }
  }
  sheets.put(job.kind === 'invoice' ? style.word('closing') : '', LEFT, { y: sheets.y + 34 });
}
