import { compile } from 'html-to-text';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

// Compiled once, since that takes far longer than converting one cell of a DOCX table.
const convert = compile({
  wordwrap: 100,
  selectors: [
    {
      selector: 'table',
      format: 'dataTable',
      options: { uppercaseHeaderCells: false, colSpacing: 4, maxColumnWidth: 50 },
    },
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'img', format: 'skip' },
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});

/** Tables come out in aligned columns, so that layout finds them as it does on paper. */
export function htmlToText(html: string): string {
  return convert(html);
}
