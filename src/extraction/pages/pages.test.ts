import { expect, test } from 'vitest';
import { generate } from '../../../test/support/invoices/generate.js';
import { generatedStack, scoreCuts } from '../../../test/support/invoices/stack.js';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { readPdf } from '../../documents/pdf/read.js';
import { classifyPages } from './classes.js';
import { groupPages } from './groups.js';
import { pageMarkOf } from './page-mark.js';
import { pagesIn, parseRanges } from './ranges.js';
import { sheetsOf } from './sheet.js';

const read = async (pages) => readPdf(await makePdf(pages));
const typed = (...pages) => read(pages.map((lines) => pageOfLines(lines)));
const invoice = (issuer, number, ...rest) => [
  `${issuer} Ltd`,
  'Invoice',
  `Invoice number: ${number}`,
  'Invoice date: 3 March 2026',
  ...rest,
];

test.each([
  ['1-3,last', [11, 12, 13, 15]],
  [2, [12]],
  ['4-', [14, 15]],
  [' 4 - LAST , 1, 4', [11, 14, 15]],
  ['5-9,20', [15]],
])('the range %s counts among the pages given', (source, pages) => {
  expect(pagesIn(source, [11, 12, 13, 14, 15])).toEqual(pages);
});

test.each(['', '0', '3-1', 'last-1', '1,,2', 'first', '1.5', -1])('"%s" is no range', (source) => {
  expect(parseRanges(source)).toBeUndefined();
});

test.each([
  ['Page 1 of 3', 1, 3],
  ['Seite 2 von 3', 2, 3],
  ['Page 1 sur 2', 1, 2],
  ['Pagina 1 van 4', 1, 4],
  ['Página 1 de 2', 1, 2],
  ['Pag. 2 di 2', 2, 2],
  ['Pág. 1/5', 1, 5],
  ['Page l of 2', 1, 2],
  ['Invoice 4711 - Page 2', 2, undefined],
  ['2 / 3', 2, 3],
  ['Continued on page 2', undefined, undefined],
  ['For our terms see page 1 of 4', undefined, undefined],
  ['Page 3 of 2', undefined, undefined],
  ['01/26', undefined, undefined],
])('"%s" gives the page %s of %s', async (line, page, of) => {
  const [sheet] = sheetsOf(await typed([line]));
  expect(pageMarkOf(sheet.layOut())).toEqual(page && { page, of });
});

test('auto cuts on a new count, number or issuer, and keeps terms, blank backs and repeated heads', async () => {
  const content = await typed(
    invoice('Alder', 'A-1001', 'Total 10.00'),
    ['General terms', 'Goods remain ours until they are paid for.'],
    invoice('Alder', 'A-1002'),
    [],
    invoice('Alder', 'A-1002', 'Total 20.00'),
    invoice('Birchwood', 'A-1002', 'Bill to: Fennimore Ltd', 'Total 30.00'),
    ['A letter', 'Seite 1 von 2'],
    ['Invoice number: Z-9999', 'Seite 2 von 2'],
    ['Another letter, with no count on its first page'],
    ['Page 2'],
  );
  expect(groupPages(content, { auto: true })).toEqual([[1, 2], [3, 4, 5], [6], [7, 8], [9, 10]]);
  expect(groupPages({ ...content, xml: '<Invoice/>' }, { auto: true })).toHaveLength(1);
});

test('auto finds the documents of a generated stack', async () => {
  const documents = generatedStack(7, 40);
  const groups = groupPages(await read(documents.flat()), { auto: true });
  const { right, missed, extra } = scoreCuts(
    documents.map((pages) => pages.length),
    groups,
  );
  expect(right / (right + missed + extra)).toBeGreaterThanOrEqual(0.95);
  expect(scoreCuts([1, 2, 1], [[1], [2], [3, 4]])).toEqual({ right: 1, missed: 1, extra: 1 });
});

test("one sample of each class sorts other suppliers' documents, with their later pages", async () => {
  const kinds = ['invoice', 'packingSlip', 'purchaseOrder'];
  const classes = await Promise.all(
    kinds.map(async (kind) => ({
      name: kind,
      rules: [],
      samples: [await read(generate(500, { kind }).pages)],
    })),
  );
  const pages = Array.from({ length: 18 }, (_, seed) => {
    const kind = kinds[seed % 3];
    return generate(seed, { kind, lineCount: seed % 4 ? 4 : 45 }).pages.map((page) => ({ page, kind }));
  }).flat();
  const letter = pageOfLines(['Dear neighbours,', 'the street will be closed for the summer fair.']);
  const verdicts = classifyPages(await read([...pages.map(({ page }) => page), letter, {}]), classes, 0.5);
  expect(verdicts.map((verdict) => verdict.class)).toEqual([...pages.map(({ kind }) => kind), null, null]);
});

test('forms with no title are told apart by their words', async () => {
  const hours = (name) => ['Weekly hours', `Employee ${name}`, 'Monday Tuesday Wednesday Thursday Friday'];
  const leave = (name) => ['Request for leave', `Employee ${name}`, 'First day, last day, approved by'];
  const classes = [
    { name: 'hours', rules: [], samples: [await typed(hours('One'))] },
    { name: 'leave', rules: [], samples: [await typed(leave('One'))] },
  ];
  const content = await typed(leave('Two'), hours('Three'), ['Employee of the month']);
  const sorted = (threshold) => classifyPages(content, classes, threshold).map((verdict) => verdict.class);
  expect(sorted(0.5)).toEqual(['leave', 'hours', null]);
  expect(sorted(0.99)).toEqual([null, null, null]);
});
