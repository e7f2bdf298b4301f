import type { Content } from '../../documents/model.js';
import { firstPages } from './boundaries.js';
import { containsText } from './conditions.js';
import { sheetsOf } from './sheet.js';

/** Each of these that is given makes its cuts. */
export interface Cuts {
  auto?: boolean | undefined;
  every?: number | undefined;
  startsWith?: string | undefined;
  endsWith?: string | undefined;
  blankSeparator?: boolean | undefined;
}

/** The page numbers of each group. Only blank separators are in none. */
export function groupPages(content: Content, cuts: Cuts): number[][] {
  const { auto, every, startsWith, endsWith, blankSeparator } = cuts;
  const sheets = sheetsOf(content);
  // A file that carries an e-invoice is that one invoice, and a part of it would lose the XML.
  const firsts = auto && content.xml === null ? firstPages(sheets) : undefined;
  const groups: number[][] = [];
  let open: number[] | undefined;
  for (const sheet of sheets) {
    if (blankSeparator && sheet.isBlank) {
      open = undefined;
      continue;
    }
    const begins = firsts?.has(sheet.number) || (startsWith !== undefined && containsText(sheet, startsWith));
    if (!open || begins) {
      open = [];
      groups.push(open);
    }
    open.push(sheet.number);
    if (open.length === every || (endsWith !== undefined && containsText(sheet, endsWith))) open = undefined;
  }
  return groups;
}
