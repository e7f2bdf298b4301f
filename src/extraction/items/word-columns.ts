import type { CutLine } from '../../documents/layout/cells.js';
import type { Span } from '../../documents/layout/model.js';
import { type Row, textIn } from '../../documents/layout/rows.js';
import { lettersIn } from '../amounts/roles.js';
import { wholeLine } from '../text/document.js';
import { LABELS } from '../vocabulary/lexicons.js';
import type { ColumnKind } from '../vocabulary/vocabulary.js';
import type { ItemColumns } from './columns.js';
import type { ItemTable } from './tables.js';

/** Which columns hold a line's code and its text. */
export interface WordColumns {
  sku: number | undefined;
  description: number[];
}

const CODE = /^(?=\S*\d|[A-Z]+[-_])[\p{L}\d][\p{L}\d_./-]*$/u;

/** A column headed "Item" holds codes in one table and names in another. */
export function wordColumns({ columns, sections }: ItemTable<ColumnKind>): WordColumns {
  const rows = sections.flat().slice(0, 30);
  const share = (at: number, test: (text: string) => boolean) =>
    rows.filter((row) => test(textIn(row, at))).length / rows.length;
  const ofKind = (kind: ColumnKind | undefined) =>
    columns.flatMap((column, at) => (column.kind === kind ? at : []));
  const hasDescription = ofKind('description').length > 0;
  const coded = hasDescription
    ? ofKind('item').filter(
        (at) => share(at, (cell) => cell.split(' ').every((word) => CODE.test(word))) > 0.5,
      )
    : [];
  const headed = [...ofKind('item').filter((at) => !coded.includes(at)), ...ofKind('description')];
  const named = headed.filter((at) => share(at, (cell) => /\p{L}/u.test(cell)) > 0).sort((a, b) => a - b);
  const wordy = [undefined, 'sku', 'position', 'other', 'date']
    .flatMap((kind) => ofKind(kind as ColumnKind | undefined))
    .filter((at) => share(at, (cell) => /\p{L}{3}/u.test(cell) && !CODE.test(cell)) > 0.5);
  // A column headed "Supplier" has words too, but they name no item.
  const unnamed = wordy.filter(
    (at) => columns[at]?.kind || LABELS.inText(columns[at]?.heading ?? '').length === 0,
  );
  const length = (at: number) => rows.reduce((sum, row) => sum + lettersIn(textIn(row, at)), 0);
  const description = named.length > 0 ? named : unnamed.sort((a, b) => length(b) - length(a)).slice(0, 1);
  const codes = coded.filter((at) => share(at, (cell) => cell.length > 2) > 0.5);
  return { sku: [...ofKind('sku'), ...codes].find((at) => !description.includes(at)), description };
}

/** A line of text to itself is part of the description, even where it begins under the code. */
export function descriptionOf(row: Row, words: WordColumns, columns: ItemColumns): Span[] {
  const isProse = ({ line, cells }: CutLine) => {
    const code = cells[words.sku ?? -1];
    const isOneText = line.phrases.length === 1 && /\p{L}{3}.* .*\p{L}{3}/u.test(line.text);
    // What stands under a heading that means nothing here may be a side bar.
    const isAside = cells.every((cell, at) => !cell || !columns[at]?.kind);
    return (
      isOneText &&
      !isAside &&
      (code === undefined || !/:/.test(line.text)) &&
      !cells[words.description[0] ?? -1]?.start
    );
  };
  const prose = row.lines.filter((cut) => cut !== row.anchor && words.description.length < 2 && isProse(cut));
  return (words.description.length > 0 ? words.description : [-1]).flatMap((at) =>
    row.lines.flatMap((cut) => (prose.includes(cut) ? wholeLine(cut.line) : (cut.cells[at] ?? []))),
  );
}
