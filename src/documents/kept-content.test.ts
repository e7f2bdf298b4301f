import { expect, it } from 'vitest';
import { tempFile } from '../../test/support/files.js';
import { typeset } from './formats/typeset.js';
import { contentOf } from './kept-content.js';

it("gives a PDF's e-invoice only with the page that the invoice begins on", async () => {
  const content = { type: 'pdf', pages: typeset('\fInvoice\fPacking slip'), xml: '<Invoice/>' };
  const path = tempFile(Buffer.from(JSON.stringify(content)));
  expect((await contentOf({ path, pages: [2] })).xml).toBe('<Invoice/>');
  expect((await contentOf({ path, pages: [3] })).xml).toBeNull();
});
