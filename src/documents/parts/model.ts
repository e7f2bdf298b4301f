import type { JsonObject } from '../../core/json.js';
import type { RuledTable } from '../layout/ruled/tables.js';
import type { Table } from '../layout/tables.js';

export type ParsedTable = {
  columns: string[];
  rows: JsonObject[];
};

/** A paragraph, a heading or a table. */
export interface Part {
  text: string;
  markdown: string;
  table?: ParsedTable;
  /** How a printed table was found, and where on the page it ends. */
  found?: { bottom: number; ruled?: RuledTable; unruled?: Table };
}

/** What the page before leaves open. */
export interface Open {
  /** A table that the file states may go on, and has been given whole. */
  stated?: boolean;
  ruled?: RuledTable;
  unruled?: Table;
}
