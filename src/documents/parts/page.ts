import { holdsMiddleOf, median } from '../layout/geometry.js';
import { cutAtGutters } from '../layout/gutters.js';
import { layOut } from '../layout/lines.js';
import type { Line } from '../layout/model.js';
import { paragraphsOf, runningText } from '../layout/prose.js';
import { regionsOf } from '../layout/reading-order.js';
import { findRuledTables } from '../layout/ruled/tables.js';
import { findTables, type Table, tableGoingOn } from '../layout/tables.js';
import { withTouchingJoined } from '../layout/touching.js';
import type { Box, Page, StatedTable, Word } from '../model.js';
import { escaped } from './markdown.js';
import type { Open, Part } from './model.js';
import { partOfRuledTable, partOfUnruledTable, partsOfGrid } from './tables.js';

/** A table that is known before the page is read line by line, because it is ruled or the file states it. */
interface KnownTable {
  box: Box;
  part: Part;
}

export function partsOfPage(read: Page, open: Open): Part[] {
  const page = read.source === 'text' ? { ...read, words: withTouchingJoined(read.words) } : read;
  const known = knownTables(page, open);
  const regions = regionsOf(
    page,
    known.map(({ box }) => box),
  );
  const bodySize = median(regions.flat().map((line) => line.size));
  const isAtTop = ([first]: Line[]) => first !== undefined && first.box[1] < page.height / 4;
  const partsOf = (lines: Line[]) => {
    const parts = partsOfLines(lines, bodySize, isAtTop(lines) ? open.unruled : undefined);
    // Where the file states its tables, the columns of a letterhead are not one more.
    return page.statedTables ? parts.map(({ text, markdown }) => ({ text, markdown })) : parts;
  };
  const parts = regions.flatMap((lines) => aroundTables(page, lines, known, partsOf));
  // A table may reach into two regions.
  return [...new Set(parts)];
}

function knownTables(page: Page, open: Open): KnownTable[] {
  const stated = (page.statedTables ?? []).filter(({ grid }) => grid || open.stated);
  return [
    ...stated.map((table) => ({ box: table.box, part: partOfStatedTable(page, table) })),
    ...findRuledTables(page, open.ruled).map((table) => ({ box: table.box, part: partOfRuledTable(table) })),
  ];
}

/** Its text stays with the pages that it is on, and its Markdown is whole on the first of them. */
function partOfStatedTable(page: Page, { box, grid }: StatedTable): Part {
  const { lines } = layOut({ ...page, words: page.words.filter((word) => holdsMiddleOf(box, word.box)) });
  const parts = grid ? partsOfGrid(grid) : [];
  const text = lines.map((line) => line.text).join('\n');
  return { ...parts.at(-1), text, markdown: parts.map((part) => part.markdown).join('\n\n') };
}

/** Puts each table where its first line is. What is printed beside a table comes after it. */
function aroundTables(
  page: Page,
  lines: Line[],
  known: KnownTable[],
  partsOf: (lines: Line[]) => Part[],
): Part[] {
  if (known.length === 0) return partsOf(lines);
  const parts: Part[] = [];
  const met = new Set<KnownTable>();
  let loose: Word[] = [];
  const flush = () => {
    parts.push(...partsOf(layOut({ ...page, words: loose }).lines));
    loose = [];
  };
  for (const line of lines) {
    const words = line.phrases.flatMap(({ words, bold }) => words.map((word) => ({ ...word, bold })));
    const homes = words.map((word) => known.find(({ box }) => holdsMiddleOf(box, word.box)));
    for (const table of homes) {
      if (!table || met.has(table)) continue;
      flush();
      met.add(table);
      parts.push(table.part);
    }
    loose.push(...words.filter((_, at) => !homes[at]));
  }
  flush();
  return parts;
}

function partsOfLines(lines: Line[], bodySize: number, before: Table | undefined): Part[] {
  const parts: Part[] = [];
  let from = 0;
  const cut = lines.map(cutAtGutters);
  const rest = before && tableGoingOn(cut, before);
  const after = rest ? cut.slice(cut.indexOf(rest.lines.at(-1) as Line) + 1) : cut;
  for (const table of [...(rest ? [rest] : []), ...findTables(after).filter(hasRecords)]) {
    const start = cut.indexOf(table.lines[0] as Line, from);
    parts.push(...paragraphs(lines.slice(from, start), bodySize), partOfUnruledTable(table));
    from = start + table.lines.length;
  }
  return [...parts, ...paragraphs(lines.slice(from), bodySize)];
}

/** One row with several cells on each of many lines is a list of labels and values. */
function hasRecords({ rows }: Table): boolean {
  const full = rows[0]?.lines.filter(({ cells }) => cells.filter(Boolean).length > 1) ?? [];
  return rows.length > 1 || full.length < 4;
}

function paragraphs(lines: Line[], bodySize: number): Part[] {
  return paragraphsOf(lines).map((group) => {
    const text = group.map(runningText).join('\n');
    const isHeading = group.length <= 2 && (group[0] as Line).size > 1.3 * bodySize;
    const markdown = escaped(text).replaceAll('\t', ' ');
    if (isHeading) return { text, markdown: `## ${markdown.replaceAll('\n', ' ')}` };
    return { text, markdown: markdown.replace(/^[•·] /gm, '- ') };
  });
}
