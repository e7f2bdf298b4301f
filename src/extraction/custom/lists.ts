import type { Column } from '../../documents/layout/cells.js';
import { cellsIn, type Row, textIn } from '../../documents/layout/rows.js';
import { findTables } from '../../documents/layout/tables.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding, type Findings, type Found } from '../findings.js';
import { sumRoleOf } from '../items/sum-lines.js';
import { keyOf } from '../text/lexicon.js';
import { namesake, synonym } from './aliases.js';
import type { Property } from './property.js';
import { type Source, typedValue } from './scalars.js';

/** One entry of a list: the printed row, what the presets made of it, or both. */
export interface Entry {
  printed?: { row: Row; columns: Column[] } | undefined;
  known: Findings;
}

/** Fills a list from the line items or from any other table, whichever has more of its properties. */
export function readList(source: Source, members: Property[], items: Entry[]): Findings[] {
  const lists = [items, ...otherTables(source)].map((entries) =>
    entries.map((entry) => entryOf(source, members, entry)),
  );
  const filled = (list: Findings[]) =>
    members.filter(({ name }) => list.some((entry) => entry[name] !== undefined)).length;
  const best = lists.reduce((a, b) => (filled(b) > filled(a) ? b : a));
  return filled(best) >= Math.ceil(members.length / 2) ? best : [];
}

function otherTables({ text }: Source): Entry[][] {
  const byHeadings = new Map<string, Entry[]>();
  for (const { columns, rows } of text.pages.flatMap((page) => findTables(page.lines))) {
    const key = columns.map(({ heading }) => keyOf(heading)).join();
    const entries = byHeadings.get(key) ?? [];
    for (const row of rows)
      if (!sumRoleOf(row.anchor.line)) entries.push({ printed: { row, columns }, known: {} });
    byHeadings.set(key, entries);
  }
  return [...byHeadings.values()];
}

function entryOf(source: Source, members: Property[], { printed, known }: Entry): Findings {
  const pairs = members.map((member): [string, Found] => {
    const { at, doubt } = columnOf(printed?.columns ?? [], member);
    const headed =
      printed && at >= 0 ? cellValue(source, printed.row, at, member)?.doubted(doubt) : undefined;
    const standard = namesake(member, known);
    const found = member.schema.labels ? (headed ?? standard) : (standard ?? headed);
    return [member.name, found ?? (at < 0 ? synonym(member, known, 'line') : undefined)];
  });
  return Object.fromEntries(pairs);
}

/** The heading that is most nearly one of the property's wordings. */
function columnOf(columns: Column[], { lexicon, name }: Property): { at: number; doubt?: string } {
  const shares = columns.map(({ heading }) => {
    const [match] = lexicon.inText(heading);
    const bonus = match?.kinds.includes('given') ? 0.2 : 0;
    return match ? bonus + (match.end - match.start) / heading.replace(/ ?\(.*\)/, '').length : 0;
  });
  const best = Math.max(...shares);
  if (best < 0.4) return { at: -1 };
  // A heading that is just the wording outweighs those that only contain it.
  const rivals = shares.filter((share) => (best >= 1 ? share === best : share > 0));
  const doubt = rivals.length > 1 ? `More than one column could be "${name}".` : undefined;
  return { at: shares.indexOf(best), doubt };
}

function cellValue(source: Source, row: Row, at: number, member: Property): Finding | undefined {
  const cells = cellsIn(row, at);
  const doubt = scanDoubt(cells.slice(0, 1));
  if (member.type === 'string' && cells.length > 1) return new Finding(textIn(row, at), cells, doubt);
  return cells
    .map((cell) => typedValue(source, cell, member))
    .find(Boolean)
    ?.doubted(doubt);
}
