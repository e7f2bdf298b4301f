import { isObject, type Json, type JsonObject, ownValue, sameJson } from '../../core/json.js';
import { cellsIn, type Row, textIn } from '../../documents/layout/rows.js';
import { numberIn } from '../items/columns.js';
import { readItemTables } from '../items/table-items.js';
import type { TaughtColumns } from '../items/taught-columns.js';
import type { DocumentText } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';
import { currentLessons, type Lesson } from './lesson.js';

const LINE_FIELD = 'lines[*].';
const ROWS_COMPARED = 50;

export function taughtColumns(lessons: Lesson[] | undefined): TaughtColumns {
  const columns = currentLessons(lessons).filter((lesson) => lesson.kind === 'column');
  return new Map(columns.map(({ path, heading }) => [path.slice(LINE_FIELD.length), heading]));
}

const linesIn = (value: Json | undefined) =>
  Array.isArray(value) ? value.filter(isObject).slice(0, ROWS_COMPARED) : [];

/** For each field of the lines that was corrected: the column that holds the corrected values, if one does. */
export function learnColumns(
  text: DocumentText,
  before: Json | undefined,
  corrected: Json | undefined,
): Lesson[] {
  const [old, lines] = [linesIn(before), linesIn(corrected)];
  const valuesOf = (list: JsonObject[], field: string) =>
    list.map((line) => ownValue(line, field) ?? null).filter((value) => value !== null);
  const isNew = (value: Json, field: string) => !valuesOf(old, field).some((other) => sameJson(other, value));
  const fields = [...new Set(lines.flatMap(Object.keys))].filter((field) =>
    valuesOf(lines, field).some((value) => isNew(value, field)),
  );
  if (fields.length === 0) return [];
  const tables = readItemTables(text, new Map());
  return fields.flatMap((field): Lesson[] => {
    const values = valuesOf(lines, field);
    const holding = tables.flatMap(({ columns, sections }) => {
      const rows = sections.flat().slice(0, 2 * ROWS_COMPARED);
      return columns.filter((_, at) =>
        values.every((value) => rows.some((row) => holds(text, row, at, value))),
      );
    });
    const heading = holding[0]?.heading;
    return heading
      ? [
          {
            kind: 'column',
            path: LINE_FIELD + field,
            heading,
            description: `Each line's ${field} is in the column "${heading}".`,
          },
        ]
      : [];
  });
}

function holds(text: DocumentText, row: Row, at: number, value: Json): boolean {
  if (typeof value === 'number')
    return cellsIn(row, at).some((cell) => numberIn(text, cell)?.value === value);
  return typeof value === 'string' && keyOf(textIn(row, at)) === keyOf(value);
}
