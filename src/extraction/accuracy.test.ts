import { describe, expect, it } from 'vitest';
import type { Kind } from '../../test/support/invoices/facts.js';
import { generate } from '../../test/support/invoices/generate.js';
import { withScanNoise } from '../../test/support/invoices/scan-noise.js';
import { Tally } from '../../test/support/invoices/tally.js';
import { typedSamples } from '../../test/support/invoices/typed.js';
import { makePdf } from '../../test/support/pdf.js';
import type { JsonObject } from '../core/json.js';
import { readPdf } from '../documents/pdf/read.js';
import { extract } from './extract.js';
import type { PresetName } from './request.js';

async function tallies(kind: Kind, count: number) {
  const [clean, scanned] = [new Tally(), new Tally()];
  for (let seed = 0; seed < count; seed++) {
    const { pages, truth } = generate(seed, { kind });
    const content = await readPdf(await makePdf(pages));
    clean.add(`seed ${seed}`, extract(content, { schema: kind }), truth);
    scanned.add(`seed ${seed}`, extract(withScanNoise(content, seed), { schema: kind }), truth);
  }
  return { clean, scanned };
}

describe('generated documents', () => {
  it.each([
    ['invoice', 60],
    ['purchaseOrder', 15],
    ['packingSlip', 15],
  ] as const)('of the kind %s are read, and no wrong value is verified', async (kind, count) => {
    const { clean, scanned } = await tallies(kind, count);
    expect(clean.scores.fields, clean.misses.join('\n')).toBeGreaterThan(98);
    expect(clean.scores.lines, clean.misses.join('\n')).toBeGreaterThan(97);
    expect(clean.scores.verified).toBeGreaterThan(55);
    expect(scanned.scores.fields, scanned.misses.join('\n')).toBeGreaterThan(92);
    expect(scanned.scores.lines, scanned.misses.join('\n')).toBeGreaterThan(80);
    expect([...clean.wronglyVerified, ...scanned.wronglyVerified]).toEqual([]);
  });
});

describe('typed samples', () => {
  it.each(typedSamples())('$title', ({ content, expected: { schema = 'invoice', ...expected } }) => {
    const { data } = extract(content, { schema: schema as PresetName });
    const lines = (data.lines as JsonObject[]).map((line) => [
      line.description,
      line.quantity,
      line.unitPrice,
      line.amount,
    ]);
    expect({ ...data, lines }).toMatchObject(expected);
  });
});
