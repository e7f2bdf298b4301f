// SHEAF_BENCH_STACK names a folder of PDFs, each of them one document. Without it, invoices are generated.
import fs from 'node:fs';
import path from 'node:path';
import { PDF } from '@libpdf/core';
import { DocumentReader } from '../src/documents/reader.js';
import { groupPages } from '../src/extraction/pages/groups.js';
import { Pool } from '../src/pool/pool.js';
import { Random } from '../test/support/invoices/random.js';
import { generatedStack, scoreCuts } from '../test/support/invoices/stack.js';
import { makePdf } from '../test/support/pdf.js';
import { type Figure, inFolder, shown } from './support/measure.js';

const SEED = 1;
const GENERATED = 120;
const TARGET_PERCENT = 95;

function shuffled<T>(items: T[], random: Random): T[] {
  const ranked = items.map((item) => ({ item, rank: random.next() }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

async function documentsOf(folder: string | undefined): Promise<Uint8Array[]> {
  if (!folder) return Promise.all(generatedStack(SEED, GENERATED).map((pages) => makePdf(pages)));
  const names = fs.readdirSync(folder).filter((name) => /\.pdf$/i.test(name));
  if (names.length < 2) throw new Error(`${folder} needs at least two PDFs to join.`);
  return names.sort().map((name) => fs.readFileSync(path.join(folder, name)));
}

async function joined(documents: Uint8Array[]): Promise<{ bytes: Uint8Array; lengths: number[] }> {
  const stack = PDF.create();
  const lengths: number[] = [];
  for (const bytes of documents) {
    const pdf = await PDF.load(bytes);
    lengths.push(pdf.getPageCount());
    await stack.copyPagesFrom(pdf, [...Array(pdf.getPageCount()).keys()]);
  }
  return { bytes: await stack.save(), lengths };
}

export async function benchSplitting(): Promise<Figure[]> {
  const source = process.env.SHEAF_BENCH_STACK;
  const { bytes, lengths } = await joined(shuffled(await documentsOf(source), new Random(SEED)));
  const pool = new Pool();
  const content = await inFolder((folder) => {
    fs.writeFileSync(path.join(folder, 'stack.pdf'), bytes);
    return new DocumentReader(pool).read(path.join(folder, 'stack.pdf'), 'pdf');
  }).finally(() => pool.close());
  const { right, missed, extra } = scoreCuts(lengths, groupPages(content, { auto: true }));
  const percent = (100 * right) / (right + missed + extra);
  return [
    {
      name: `Split ${lengths.length} ${source ? 'PDFs' : 'generated documents'} (${content.pages.length} pages), joined in a seeded order`,
      measured: `${shown(percent, 1)}% of the cuts right (${right} right, ${missed} missed, ${extra} false)`,
      target: `at least ${TARGET_PERCENT}%`,
      met: percent >= TARGET_PERCENT,
    },
  ];
}
