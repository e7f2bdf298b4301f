import type { Company, Facts, Kind } from './facts.js';
import { LEFT, RIGHT, type Sheets } from './sheet.js';
import type { Style } from './style.js';
import type { Term } from './wordings.js';

export interface Job {
  kind: Kind;
  style: Style;
  facts: Facts;
  vendor: Company;
  buyer: Company;
  sheets: Sheets;
}

const addressOf = ({ name, street, town }: Company) => [name, street, town];

export function printParties({ kind, style, vendor, buyer, sheets }: Job): void {
  const isOrder = kind === 'purchaseOrder';
  const [issuer, recipient] = isOrder ? [buyer, vendor] : [vendor, buyer];
  const taxIdOf = (company: Company) => `${style.word('taxId')}: ${company.taxId}`;
  const recipientLabel = style.word(isOrder ? 'vendor' : 'buyer');
  sheets.put(style.word(kind), RIGHT, { align: 'right', size: 18, bold: true, y: 60 });
  if (style.parties === 'labelled' && !isOrder) {
    sheets.block([style.word('seller'), ...addressOf(issuer), taxIdOf(issuer)], LEFT, 105);
    sheets.block([recipientLabel, ...addressOf(recipient), taxIdOf(recipient)], 320, 105);
  } else if (style.parties === 'window' && !isOrder) {
    sheets.put(addressOf(issuer).join(' · '), LEFT, { y: 115, size: 6.5 });
    sheets.block(addressOf(recipient), LEFT, 135);
  } else {
    sheets.put(issuer.name, LEFT, { y: 52, size: 13, bold: true });
    sheets.block([issuer.street, issuer.town, `office@${issuer.domain}`], LEFT, 66);
    sheets.block([`${recipientLabel}:`, ...addressOf(recipient)], LEFT, 125);
  }
  sheets.y = 195;
}

function fieldsOf({ kind, style, facts }: Job): [Term, string][] {
  const issued = style.date(facts.dates.issued);
  if (kind === 'purchaseOrder') {
    return [
      ['orderNumber', facts.poNumber],
      ['plainDate', issued],
      ['deliveryDate', style.date(facts.dates.due)],
    ];
  }
  if (kind === 'packingSlip') {
    return [
      ['deliveryNumber', facts.deliveryNumber],
      ['plainDate', issued],
      ['poNumber', facts.poNumber],
    ];
  }
  return [
    ['customerNumber', facts.customerNumber],
    ['invoiceNumber', facts.number],
    ['deliveryDate', style.date(facts.dates.delivered)],
    ['date', issued],
    ['dueDate', style.date(facts.dates.due)],
    ['poNumber', facts.poNumber],
    ['deliveryNumber', facts.deliveryNumber],
  ];
}

export function printFields(job: Job): void {
  const { style, sheets } = job;
  const top = sheets.y;
  for (const [at, [term, value]] of fieldsOf(job).entries()) {
    const label = style.word(term);
    if (style.fields === 'under') {
      const [x, y] = [LEFT + (at % 4) * 128, top + Math.floor(at / 4) * 32];
      sheets.put(label, x, { y, bold: true });
      sheets.put(value, x, { y: y + sheets.leading + 1 });
    } else if (style.fields === 'inline') {
      sheets.put(`${label}: ${value}`, at % 2 === 0 ? LEFT : 320, { y: top + Math.floor(at / 2) * 13 });
    } else {
      sheets.put(label, 340, { y: top + at * 12 });
      sheets.put(value, RIGHT, { y: top + at * 12, align: 'right' });
    }
  }
  sheets.y = top + 105;
}

export function printFooters({ kind, style, vendor, buyer, sheets }: Job): void {
  const issuer = kind === 'purchaseOrder' ? buyer : vendor;
  const iban = `IBAN ${issuer.iban.replace(/.{4}/g, '$& ')}`;
  for (const [at, page] of sheets.pages.entries()) {
    const put = (text: string, x: number, y: number) => page.texts.push({ text, x, y, size: 7 });
    put(`${style.word('page')} ${at + 1} / ${sheets.pages.length}`, 500, 782);
    put(issuer.name, LEFT, 800);
    put(`${style.word('taxId')} ${issuer.taxId}`, LEFT, 809);
    put(`www.${issuer.domain}`, 230, 800);
    put(iban, 380, 800);
  }
}
