// Draws the sample PDFs in examples/documents. Run it with: npx tsx scripts/make-example-documents.ts
import fs from 'node:fs';
import path from 'node:path';
import { drawPapers } from './papers/draw.js';
import {
  ALDERBROOK,
  type Item,
  ibanOf,
  invoice,
  KESTRELMOOR,
  order,
  type Paper,
  slip,
  TARNWICK,
} from './papers/paper.js';
import { scanPapers } from './papers/scan.js';

const ORDER = { facts: { 'Purchase order': 'PO-7731' } };
const PAPER = ['PAP-A4-80', 'Copy paper A4, box of 5 reams'] as const;
const TONER = ['TNR-410K', 'Toner cartridge, black'] as const;
const PENS = ['PEN-GEL-12', 'Gel pens, pack of 12'] as const;
const CARTON = ['CTN-1400', 'Bicycle shipping carton'] as const;
const TAPE = ['TPE-48C', 'Packing tape, clear'] as const;
const BOLTS = ['BLT-M6-20', 'Socket bolt M6, stainless'] as const;
const NUTS = ['NUT-M6-NY', 'Lock nut M6'] as const;

const SUPPLIES: Item[] = [
  [...PAPER, 12, 2365],
  [...PENS, 6, 900],
];
const [USUAL_BANK, OTHER_BANK] = [{ iban: ibanOf('41180233') }, { iban: ibanOf('90017746') }];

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
  'deliveries/1-slip-5501.pdf': slip(
    TARNWICK,
    'PS-5501',
    '16 February 2026',
    [
      [...BOLTS, 400],
      [...NUTS, 200],
    ],
    ORDER,
  ),
  'deliveries/2-slip-5502.pdf': slip(
    TARNWICK,
    'PS-5502',
    '19 February 2026',
    [
      [...BOLTS, 200],
      [...NUTS, 400],
    ],
    ORDER,
  ),
  'deliveries/3-slip-5502-corrected.pdf': slip(
    TARNWICK,
    'PS-5502',
    '20 February 2026',
    [
      [...BOLTS, 200],
      [...NUTS, 350],
    ],
    { ...ORDER, remark: 'Corrected after a recount.' },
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
  'orders/po-7731.pdf': order(TARNWICK, 'PO-7731', '9 February 2026', [
    [...BOLTS, 600, 42],
    [...NUTS, 550, 18],
  ]),
  'checks/1-invoice.pdf': invoice(ALDERBROOK, 'AOS-21140', '7 April 2026', SUPPLIES, USUAL_BANK),
  'checks/2-sent-again.pdf': invoice(ALDERBROOK, 'AOS-21140', '7 April 2026', SUPPLIES, {
    ...USUAL_BANK,
    remark: 'Copy for your records.',
  }),
  'checks/3-other-bank.pdf': invoice(ALDERBROOK, 'AOS-21388', '5 May 2026', SUPPLIES, OTHER_BANK),
};

const STACK = [
  invoice(ALDERBROOK, 'AOS-21502', '1 June 2026', [[...PAPER, 8, 2150]]),
  invoice(ALDERBROOK, 'AOS-21517', '3 June 2026', [[...TONER, 2, 6800]]),
  'blank' as const,
  slip(TARNWICK, 'PS-5611', '2 June 2026', [[...BOLTS, 400]], ORDER),
  slip(TARNWICK, 'PS-5612', '4 June 2026', [[...NUTS, 200]], ORDER),
];

function save(file: string, bytes: Uint8Array): void {
  const target = path.join(import.meta.dirname, '../examples/documents', file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, bytes);
}

for (const [file, paper] of Object.entries(PAPERS)) save(file, await drawPapers(paper));
save('scans/stack.pdf', await scanPapers(...STACK));
