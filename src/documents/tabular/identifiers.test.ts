import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { unpack } from '../formats/office.js';
import { writeXlsx } from './workbook.js';
import { readXlsx } from './xlsx.js';

/** A row of one cell in this format, and a 7 in none. */
async function rowWith(format: string, content: string) {
  const parts = unpack(await writeXlsx([{ name: 'A', rows: [[1, 7]] }]), 'file', /./);
  const sheet = new TextDecoder().decode(parts['xl/worksheets/sheet1.xml']);
  const styles = `<styleSheet>
    <numFmts><numFmt numFmtId="164" formatCode="${format.replaceAll('"', '&quot;')}"/></numFmts>
    <cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>
  </styleSheet>`;
  parts['xl/styles.xml'] = strToU8(styles);
  parts['xl/worksheets/sheet1.xml'] = strToU8(sheet.replace('><v>1</v>', ` s="1">${content}`));
  return (await readXlsx(zipSync(parts)))[0]?.rows[0];
}

describe("a number's format", () => {
  it.each([
    ['00000', 123, '00123'],
    ['000', 12345, '12345'],
    ['"HF-"000000', 1007, 'HF-001007'],
    ['\\P\\O0000', 12, 'PO0012'],
    ['"INV-2024/"0', 35, 'INV-2024/35'],
    ['00000\\-0000', 21341234, '02134-1234'],
  ])('%s makes an identifier', async (format, value, shown) => {
    expect(await rowWith(format, `<v>${value}</v>`)).toEqual([shown, 7]);
  });

  it.each([
    '0',
    '0.00',
    '000.00',
    '#,##0',
    '0\\ 000',
    '000%',
    '"$"000',
    '"EUR "0',
    '"R"0',
    '000" kg"',
    '\\-0',
  ])('%s leaves an amount a number', async (format) =>
    expect(await rowWith(format, '<v>1200</v>')).toEqual([1200, 7]),
  );

  it('never rounds a fraction or drops a sign', async () => {
    for (const value of [1.5, -3]) expect(await rowWith('0000', `<v>${value}</v>`)).toEqual([value, 7]);
  });

  it("applies to a formula's value", async () => {
    expect(await rowWith('0000', '<f>B1+1</f><v>8</v>')).toEqual(['0008', 7]);
  });
});
