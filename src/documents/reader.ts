import { SheafError } from '../core/errors.js';
import { MB } from '../core/limits.js';
import type { Pool } from '../pool/pool.js';
import type { Content, DocumentType, Grid } from './model.js';
import type * as tasks from './tasks.js';

/** Part of the key under which a file's content is kept. Raise it whenever the same bytes would read differently. */
export const READER_VERSION = 1;

export interface ReadOptions {
  password?: string | undefined;
  ocr?: 'auto' | 'always' | 'never' | undefined;
  languages?: string[] | undefined;
}

type Tasks = typeof tasks;

const TASKS = new URL('./tasks.js', import.meta.url);
const LIMITS = { timeoutMs: 300_000, memoryBytes: 1536 * MB };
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

  read(path: string, type: DocumentType, options: ReadOptions = {}): Promise<Content> {
    return this.#run('Reading the file', 'readContent', { path, type, password: options.password });
  }

  async readGrids(path: string, type: DocumentType): Promise<Grid[]> {
    if (!TABULAR.has(type)) {
      const message = `The file is of the type ${type.toUpperCase()}, and a table is needed. Send CSV or XLSX.`;
      throw new SheafError('document_unsupported', message);
    }
    return this.#run('Reading the table', 'readGrids', { path, type });
  }

  #run<Name extends keyof Tasks>(what: string, name: Name, ...args: Parameters<Tasks[Name]>) {
    return this.#pool.run<Awaited<ReturnType<Tasks[Name]>>>(
      { module: TASKS, name, args },
      { ...LIMITS, what },
    );
  }
}
