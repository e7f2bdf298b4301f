import type { Content, Page } from './model.js';
import { fenced } from './parts/markdown.js';
import type { Open, ParsedTable, Part } from './parts/model.js';
import { partsOfPage } from './parts/page.js';
import { partsOfGrid } from './parts/tables.js';

export type Parsed = {
  text: string;
  markdown: string;
  pages: { number: number; text: string }[];
  tables: ParsedTable[];
};

/** A document as text in reading order, as Markdown, and as tables. */
export function parseContent(content: Content): Parsed {
  if (content.pages.length === 0 && content.xml !== null) {
    return { text: content.xml, markdown: fenced(content.xml), pages: [], tables: [] };
  }
  const pages: Parsed['pages'] = [];
  const markdown: string[] = [];
  const tables: ParsedTable[] = [];
  let open: Open = {};
  for (const page of content.pages) {
    if (pages.at(-1)?.number !== page.number - 1) open = {};
    const parts = page.grid ? partsOfGrid(page.grid) : partsOfPage(page, open);
    open = leftOpen(page, parts, open);
    pages.push({ number: page.number, text: parts.map((part) => part.text).join('\n\n') });
    markdown.push(...parts.flatMap((part) => part.markdown || []));
    addTables(tables, parts, page);
  }
  return {
    text: pages.map((page) => page.text).join('\n\n'),
    markdown: markdown.join('\n\n'),
    pages,
    tables,
  };
}

/** Only a table that reaches the foot of its page can go on without headings. */
function leftOpen(page: Page, parts: Part[], open: Open): Open {
  if (page.statedTables) return { stated: page.statedTables.at(-1)?.grid !== undefined || open.stated };
  const found = parts.findLast((part) => part.table)?.found;
  return found && found.bottom > 0.75 * page.height ? found : {};
}

/** A printed page's first table goes on from the one before if it has the same headings. */
function addTables(tables: ParsedTable[], parts: Part[], page: Page): void {
  for (const [index, table] of parts.flatMap((part) => part.table ?? []).entries()) {
    const previous = index === 0 && !page.grid && !page.statedTables ? tables.at(-1) : undefined;
    if (previous?.columns.join('\n') === table.columns.join('\n')) previous.rows.push(...table.rows);
    else tables.push(table);
  }
}
