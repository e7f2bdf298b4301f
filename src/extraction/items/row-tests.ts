import type { CutLine } from '../../documents/layout/cells.js';
import { overlapY } from '../../documents/layout/geometry.js';
import type { Span } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn } from '../amounts/roles.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { type FigureColumns, type ItemColumns, indexOf, multipliesOut, numberIn } from './columns.js';
import type { RowTests } from './sections.js';

const COUNT = /^(?:[x×] ?)?-?\d[\d.,']{0,9}(?: \d{3})?(?:\s*[\p{L}(][^\d]{0,11}\d?)?$/u;

export function rowTests(text: DocumentText, columns: ItemColumns, figures: FigureColumns): RowTests {
  const at = (line: CutLine, column: number | undefined) => numberIn(text, line.cells[column ?? -1]);
  const key = figures.amount ?? figures.unitPrice ?? figures.quantity;
  return {
    textColumns: columns.flatMap(({ kind }, column) =>
      kind === 'description' || kind === 'item' ? column : [],
    ),
    isAnchor(line) {
      const number = at(line, key);
      if (!number || number.isPercent) return false;
      // "Page 1 of 2" also ends in a number.
      const printed = textOf(line.cells[key ?? -1] as Span);
      const isBare = key === figures.quantity ? COUNT.test(printed) : lettersIn(printed) === 0;
      return number.isMoney || (isBare && hasCompany(line) && !hasCue({ ...number, start: 0 }, 'page'));
    },
    positionColumn: indexOf(columns, 'position'),
    quantityColumn: figures.quantity,
    codeColumn: indexOf(columns, 'sku') ?? indexOf(columns, 'item'),
    isUnpriced({ line, cells }) {
      const count = cells[figures.quantity ?? -1];
      const isAlone = count && phraseOf(count).start === count.start && COUNT.test(textOf(count));
      return (
        !!isAlone && line.phrases.some((phrase) => phrase.start !== count.start && lettersIn(phrase.text) > 5)
      );
    },
    isCertain(line) {
      const [quantity, price, amount] = [figures.quantity, figures.unitPrice, figures.amount].map((column) =>
        at(line, column),
      );
      if (!quantity || !price || !amount?.value || quantity.isPercent) return false;
      return multipliesOut(quantity.value, price.value, amount.value, at(line, figures.discount)?.value);
    },
  };
}

/** Other cells stand on its line, or half a line above it. */
function hasCompany({ line, cells }: CutLine): boolean {
  const above = line.page.lines[line.index - 1];
  return cells.filter(Boolean).length > 1 || (above !== undefined && overlapY(above.box, line.box) > 0);
}
