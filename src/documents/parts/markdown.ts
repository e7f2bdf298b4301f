import type { Cell } from '../model.js';
import type { ParsedTable } from './model.js';

export function markdownTable({ columns, rows }: ParsedTable): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => escaped(cell).replace(/\s+/g, ' ')).join(' | ')} |`;
  const body = rows.map((row) => line(columns.map((name) => cellText(row[name] as Cell))));
  return [line(columns), `|${' --- |'.repeat(columns.length)}`, ...body].join('\n');
}

export const cellText = (cell: Cell) => String(cell ?? '');

/** A document's text must not turn into markup, links or HTML. */
export function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>|]|^#/gm, '\\$&');
}

export function fenced(xml: string): string {
  const longestRun = (xml.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}xml\n${xml}\n${fence}`;
}
