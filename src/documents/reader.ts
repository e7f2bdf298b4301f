import { SheafError } from '../core/errors.js';
import { MB } from '../core/limits.js';
import type { Pool } from '../pool/pool.js';
import type { Rendering } from './formats/render.js';
import type { Mail } from './mail.js';
import type { Content, DocumentType, Grid } from './model.js';
import { checkLanguages } from './ocr/languages.js';
import type { PdfPart } from './pdf/read.js';
import { isImage, type Source } from './source.js';
import type * as tasks from './tasks.js';

/** Part of the key under which a file's content is kept. Raise it whenever the same bytes would read differently. */
export const READER_VERSION = 7;

export interface ReadOptions {
  password?: string | undefined;
  ocr?: 'auto' | 'always' | 'never' | undefined;
  languages?: string[] | undefined;
}

export interface RenderOptions {
  /** In pixels. */
  width?: number | undefined;
  password?: string | undefined;
  /** Give `page.rotation ?? 0` if the page has been read. Finding it again takes seconds for a scan. */
  rotation?: number | undefined;
}

type Tasks = typeof tasks;

const TASKS = new URL('./tasks.js', import.meta.url);
const LIMITS = { timeoutMs: 300_000, memoryBytes: 2048 * MB };
/** An upload, a mail or a screen waits for these. */
const URGENT = new Set<keyof Tasks>(['countPages', 'readMail', 'renderPage']);
const SHORTEST_PART = 25;
/** Each part opens the file and walks its pages again. With no bound, time would grow as the square of the pages. */
const MOST_PARTS = 8;
const SINGLE_PAGE = new Set<DocumentType>(['csv', 'png', 'jpeg', 'webp']);
const TABULAR = new Set<DocumentType>(['csv', 'xlsx', 'text', 'unknown']);

/** Turns files into pages of words. Every parser runs in the pool. */
export class DocumentReader {
  readonly #pool: Pool;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** Null for a file that cannot be opened. The step that reads it will say why. */
  async countPages(path: string, type: DocumentType): Promise<number | null> {
    if (type === 'unknown') return null;
    if (SINGLE_PAGE.has(type)) return 1;
    try {
      return await this.#run('Counting the pages', 'countPages', { path, type });
    } catch (error) {
      if (error instanceof SheafError && !error.transient) return null;
      throw error;
    }
  }

  async read(path: string, type: DocumentType, options: ReadOptions = {}): Promise<Content> {
    const { password, ocr = 'auto' } = options;
    const languages = checkLanguages(options.languages);
    const source = { path, type, password };
    const content = await (type === 'pdf'
      ? this.#readPdf(source)
      : this.#run('Reading the file', 'readContent', source));
    if (ocr === 'never' || (type !== 'pdf' && !isImage(type))) return content;
    const wanted = content.pages.filter((page) => page.textLayer || (ocr === 'always' && !page.blank));
    await this.#spread(wanted, async ({ number, textLayer }) => {
      const page = await this.#run(`OCR of page ${number}`, 'recognisePage', source, number, languages);
      content.pages[number - 1] = textLayer ? { ...page, textLayer } : page;
    });
    return content;
  }

  /** The page in the frame of its words' boxes. */
  renderPage(
    path: string,
    type: DocumentType,
    page: number,
    options: RenderOptions = {},
  ): Promise<Rendering> {
    const { password, width, rotation } = options;
    return this.#run(`Drawing page ${page}`, 'renderPage', { path, type, password }, page, width, rotation);
  }

  /**
   * A document of each group's pages, with the same bytes each time. Detect its type again: part of a TIFF is a PDF,
   * and part of a DOCX file or a mail is text.
   */
  async *selectPages(
    path: string,
    type: DocumentType,
    groups: number[][],
    { password }: Pick<ReadOptions, 'password'> = {},
  ): AsyncGenerator<Uint8Array> {
    // Opening the file once for each group made 1,000 pages cost 42 times what 100 did.
    for (let done = 0; done < groups.length; ) {
      const parts = await this.#run(
        'Copying the pages',
        'selectPages',
        { path, type, password },
        groups.slice(done),
      );
      done += parts.length;
      yield* parts;
    }
  }

  /** From the file of a kept reading, the content as JSON of a PDF of each group's pages. */
  divideReading(path: string, groups: number[][]): Promise<string[]> {
    return this.#run('Dividing the pages', 'divideReading', path, groups);
  }

  readMail(path: string): Promise<Mail> {
    return this.#run('Reading the e-mail', 'readMail', { path, type: 'eml' });
  }

  async readGrids(path: string, type: DocumentType): Promise<Grid[]> {
    if (!TABULAR.has(type)) {
      const message = `The file is of the type ${type.toUpperCase()}, and a table is needed. Send CSV or XLSX.`;
      throw new SheafError('document_unsupported', message);
    }
    return this.#run('Reading the table', 'readGrids', { path, type });
  }

  /** A long PDF is read in parts, which keeps a worker's memory flat and puts every core to use. */
  async #readPdf(source: Source): Promise<Content> {
    const readPart = async (first: number, length: number): Promise<PdfPart> =>
      JSON.parse(await this.#run('Reading the PDF', 'readPdfPages', source, first, first + length - 1));
    const { pageCount, pages, xml } = await readPart(1, SHORTEST_PART);
    const length = Math.max(SHORTEST_PART, Math.ceil(pageCount / MOST_PARTS));
    const firsts: number[] = [];
    for (let first = 1 + SHORTEST_PART; first <= pageCount; first += length) firsts.push(first);
    await this.#spread(firsts, async (first) => {
      pages.push(...(await readPart(first, length)).pages);
    });
    return { type: 'pdf', pages: pages.sort((a, b) => a.number - b.number), xml };
  }

  /** Only as many jobs as there are cores are handed in at a time, so that other documents get their turns. */
  async #spread<Job>(jobs: Job[], perform: (job: Job) => Promise<void>): Promise<void> {
    const waiting = [...jobs];
    const work = async () => {
      for (let job = waiting.shift(); job !== undefined; job = waiting.shift()) await perform(job);
    };
    try {
      await Promise.all(Array.from({ length: this.#pool.size }, work));
    } finally {
      // After one job has failed, the other workers take no more.
      waiting.length = 0;
    }
  }

  #run<Name extends keyof Tasks>(what: string, name: Name, ...args: Parameters<Tasks[Name]>) {
    return this.#pool.run<Awaited<ReturnType<Tasks[Name]>>>(
      { module: TASKS, name, args },
      { ...LIMITS, what, urgent: URGENT.has(name) },
    );
  }
}
