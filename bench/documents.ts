import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KB, MB } from '../src/core/limits.js';
import { DocumentReader } from '../src/documents/reader.js';
import { Pool } from '../src/pool/pool.js';
import type { PageSpec } from '../test/support/pdf.js';

interface Result {
  name: string;
  measured: string;
  target?: string;
  met?: boolean;
}

const ROWS_PER_PAGE = 45;
const ROUNDS = 3;

function pageOfItems(page: number): PageSpec {
  const texts = Array.from({ length: ROWS_PER_PAGE }, (_, row) => {
    const item = page * ROWS_PER_PAGE + row;
    const cells = [
      `A-${item}`,
      `Hex bolt M${item % 24} zinc plated`,
      `${(item % 9) + 1}`,
      '12.50',
      `${item % 997}.00`,
    ];
    return cells.map((text, column) => ({
      text,
      x: [50, 120, 360, 420, 500][column] ?? 0,
      y: 60 + row * 16,
    }));
  });
  return { texts: texts.flat() };
}

async function writePdf(folder: string, pages: number): Promise<string> {
  // Loaded here, so that it does not count in the processes whose memory is measured.
  const { makePdf } = await import('../test/support/pdf.js');
  const path = join(folder, `${pages}.pdf`);
  writeFileSync(path, await makePdf(Array.from({ length: pages }, (_, page) => pageOfItems(page))));
  return path;
}

async function medianMs(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1] ?? 0;
}

async function besidePoppler(path: string, ms: number): Promise<Result> {
  const name = 'Read a text PDF of 100 pages, warm';
  const ours = `${(ms / 100).toFixed(1)} ms a page`;
  const poppler = () => spawnSync('pdftotext', ['-bbox-layout', path, `${path}.html`]);
  if (poppler().status !== 0)
    return { name, measured: `${ours}; pdftotext is not installed, so no comparison` };
  const theirs = await medianMs(poppler);
  const measured = `${ours}; pdftotext -bbox-layout ${(theirs / 100).toFixed(1)} ms`;
  return { name, measured, target: 'no slower than pdftotext', met: ms <= theirs };
}

/** On Linux, `maxRSS` starts from the peak of the process that forked this one. */
export function peakBytes(): number {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS * KB;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) * KB;
}

function inChild<T>(pool: Pool, name: string, ...args: unknown[]): Promise<T> {
  const limits = { timeoutMs: 600_000, memoryBytes: 4096 * MB, what: 'Measuring memory' };
  return pool.run<T>({ module: new URL(import.meta.url), name, args }, limits);
}

/** The peaks of a caller that has done nothing else, and of its worker. */
export async function peaksOfRead(path: string): Promise<[caller: number, worker: number]> {
  const pool = new Pool({ size: 1 });
  await new DocumentReader(pool).read(path, 'pdf');
  const worker = await inChild<number>(pool, 'peakBytes');
  await pool.close();
  return [peakBytes(), worker];
}

async function memoryOfRead(pool: Pool, path: string): Promise<Result> {
  const [caller, worker] = await inChild<[number, number]>(pool, 'peaksOfRead', path);
  return {
    name: 'Peak memory to read 1,000 pages',
    measured: `${Math.round(caller / MB)} MB in the caller and ${Math.round(worker / MB)} MB in the worker`,
    target: 'under 500 MB together',
    met: caller + worker < 500 * MB,
  };
}

export async function benchDocuments(): Promise<Result[]> {
  const folder = mkdtempSync(join(tmpdir(), 'sheaf-bench-'));
  const pool = new Pool({ size: 1 });
  const reader = new DocumentReader(pool);
  try {
    const [short, long] = [await writePdf(folder, 100), await writePdf(folder, 1000)];
    const memory = await memoryOfRead(pool, long);
    await reader.read(short, 'pdf');
    const shortMs = await medianMs(() => reader.read(short, 'pdf'));
    const poppler = await besidePoppler(short, shortMs);
    const ratio = (await medianMs(() => reader.read(long, 'pdf'))) / shortMs;
    const growth = { measured: `${ratio.toFixed(1)} times`, target: 'at most 12 times', met: ratio <= 12 };
    return [poppler, { name: 'Read 1,000 pages against 100', ...growth }, memory];
  } finally {
    await pool.close();
    rmSync(folder, { recursive: true });
  }
}
