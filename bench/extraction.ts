import { readPdf } from '../src/documents/pdf/read.js';
import { extract } from '../src/extraction/extract.js';
import { generate } from '../test/support/invoices/generate.js';
import { makePdf } from '../test/support/pdf.js';

const INVOICES = 40;
const TARGET_MS_A_PAGE = 50;
const TARGET_GROWTH = 12;
/** About what the generator fits on a page. */
const LINES_A_PAGE = 31;

async function timed(files: Uint8Array[]): Promise<{ ms: number; pages: number }> {
  const started = performance.now();
  let pages = 0;
  for (const file of files) {
    const content = await readPdf(file);
    extract(content, { schema: 'invoice' });
    pages += content.pages.length;
  }
  return { ms: performance.now() - started, pages };
}

async function longInvoice(pages: number): Promise<{ ms: number; pages: number }> {
  return timed([await makePdf(generate(1, { lineCount: pages * LINES_A_PAGE }).pages)]);
}

export async function benchExtraction(): Promise<
  { name: string; measured: string; target?: string; met?: boolean }[]
> {
  const files = await Promise.all(
    Array.from({ length: INVOICES }, (_, seed) => makePdf(generate(seed).pages)),
  );
  await timed(files);
  const warm = await timed(files);
  const [short, long] = [await longInvoice(100), await longInvoice(1_000)];
  const growth = (10 * (long.ms / long.pages)) / (short.ms / short.pages);
  return [
    {
      name: `Read and extract ${INVOICES} generated invoices, warm`,
      measured: `${(warm.ms / warm.pages).toFixed(1)} ms a page`,
      target: `under ${TARGET_MS_A_PAGE} ms a page`,
      met: warm.ms / warm.pages < TARGET_MS_A_PAGE,
    },
    {
      name: `Read and extract one invoice of ${long.pages} pages, against one of ${short.pages}`,
      measured: `${growth.toFixed(1)} times the cost for ten times the pages (${(long.ms / 1000).toFixed(1)} s)`,
      target: `at most ${TARGET_GROWTH} times`,
      met: growth <= TARGET_GROWTH,
    },
  ];
}
