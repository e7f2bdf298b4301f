import type { JsonObject } from '../../core/json.js';

export type ParsedTable = {
  columns: string[];
  rows: JsonObject[];
};

/** A paragraph, a heading or a table. */
export interface Part {
  text: string;
  markdown: string;
  table?: ParsedTable;
}
