import { type RawBuilder, sql } from 'kysely';

/** Whether a column holds the text. ASCII letters match in either case, and wildcards in the text are text. */
export function containsText(column: string, text: string): RawBuilder<boolean> {
  const escaped = text.replace(/[!%_]/g, '!$&').replaceAll('\0', '');
  const pattern = `%${escaped.replace(/[A-Z]/g, (letter) => letter.toLowerCase())}%`;
  return sql<boolean>`lower(${sql.ref(column)}) like ${pattern} escape '!'`;
}
