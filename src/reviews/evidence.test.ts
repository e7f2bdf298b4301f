import { expect, test } from 'vitest';
import { evidenceFor } from './evidence.js';

const invoice = { vendorName: 'A', currency: 'EUR', total: 10, lines: [{ amount: 10 }] };
const seen = { verified: true, confidence: 1, page: 1, box: [0, 0, 1, 1] };
const extraction = { data: invoice, metadata: { fields: { total: seen, 'lines[0].amount': seen } } };

test.each([
  ['as it was read', invoice, '', ['total', 'lines[0].amount']],
  [
    'beside an order like it',
    { order: { ...invoice, total: 9 }, invoice },
    'invoice',
    ['total', 'lines[0].amount'],
  ],
  ['with a value altered since', { ...invoice, total: 11 }, '', ['lines[0].amount']],
  ['about something else', { note: 'x' }, '', []],
  ['that is no object', [invoice], '', []],
])('evidence for data %s', (_, data, place, paths) => {
  const { evidence, evidenceAt } = evidenceFor({ data, extraction });
  expect([evidenceAt, Object.keys(evidence)]).toEqual([place, paths]);
});
