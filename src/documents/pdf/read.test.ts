import { describe, expect, it } from 'vitest';
import { makePdf, type PageSpec, pageOfLines } from '../../../test/support/pdf.js';
import type { Page } from '../model.js';
import { readPdf } from './read.js';

async function read(spec: PageSpec): Promise<Page> {
  return (await readPdf(await makePdf([spec]))).pages[0] as Page;
}

const textsOf = (page: Page | undefined) => page?.words.map((word) => word.text);
const CII =
  '<r:CrossIndustryInvoice xmlns:r="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100"/>';

describe('words of a PDF', () => {
  it('gives the words of a line one top and bottom, whatever their letters', async () => {
    const page = await read({ texts: [{ text: 'Total gap 1.234,50 €', x: 100, y: 200, bold: true }] });
    expect(textsOf(page)).toEqual(['Total', 'gap', '1.234,50', '€']);
    expect(page.words[0]?.box[0]).toBe(100);
    for (const word of page.words) expect([word.box[1], word.box[3], word.bold]).toEqual([192, 202, true]);
  });

  it('joins a word drawn in pieces, and parts cells that have no space between them', async () => {
    const pieces = { '12': 100, '34': 111.12, '56': 130 };
    const page = await read({ texts: Object.entries(pieces).map(([text, x]) => ({ text, x, y: 50 })) });
    expect(textsOf(page)).toEqual(['1234', '56']);
  });

  it('reads text once when it is drawn twice to look bold', async () => {
    const page = await read({ texts: [100, 100.3].map((x) => ({ text: 'Fees 1100', x, y: 50 })) });
    expect(textsOf(page)).toEqual(['Fees', '1100']);
  });

  it.each([0, 90, 180, 270] as const)('turns the text upright on a page with Rotate %i', async (rotate) => {
    const page = await read({ rotate, texts: [{ text: 'Invoice', x: 100, y: 200 }] });
    expect([page.width, page.height, page.rotation ?? 0]).toEqual([595, 842, (360 - rotate) % 360]);
    expect(page.words[0]?.box.slice(0, 2)).toEqual([100, 192]);
  });

  it('measures from the crop box, and leaves out what it cuts off', async () => {
    const texts = [
      { text: 'inside', x: 100, y: 200 },
      { text: 'outside', x: 500, y: 200 },
    ];
    const page = await read({ cropBox: [50, 100, 400, 742], texts });
    expect([page.width, page.height, textsOf(page)]).toEqual([350, 642, ['inside']]);
    expect(page.words[0]?.box.slice(0, 2)).toEqual([50, 92]);
  });

  it('marks a note up the margin as sideways', async () => {
    const texts = [
      { text: 'Delivered', x: 100, y: 200 },
      { text: 'Form', x: 20, y: 400, angle: 90 },
    ];
    const { words } = await read({ texts });
    expect(words.filter((word) => word.sideways).map((word) => word.text)).toEqual(['Form']);
  });
});

describe('opening a PDF', () => {
  it('skips stray bytes before the header', async () => {
    const bytes = Buffer.concat([Buffer.alloc(3000, 'x'), await makePdf([pageOfLines(['Hello'])])]);
    expect(textsOf((await readPdf(bytes)).pages[0])).toEqual(['Hello']);
  });

  it('tells a missing password from a wrong one, and opens with the right one', async () => {
    const bytes = await makePdf([pageOfLines(['Hello'])], { password: 'sésame' });
    await expect(readPdf(bytes)).rejects.toThrow('Give its password');
    await expect(readPdf(bytes, { password: 'other' })).rejects.toThrow('password given is wrong');
    expect(textsOf((await readPdf(bytes, { password: 'sésame' })).pages[0])).toEqual(['Hello']);
  });

  it('names a truncated file', async () => {
    const bytes = await makePdf([pageOfLines(['Hello'])]);
    await expect(readPdf(bytes.subarray(0, 200))).rejects.toMatchObject({ code: 'document_damaged' });
  });

  it('finds the e-invoice among other attachments', async () => {
    const attachments = { 'a-hours.xml': '<hours/>', 'Factur-X.XML': CII };
    expect((await readPdf(await makePdf([{}], { attachments }))).xml).toBe(CII);
    expect((await readPdf(await makePdf([{}], { attachments: { 'hours.xml': '<hours/>' } }))).xml).toBeNull();
  });
});
