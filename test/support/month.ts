import {
  ALDERBROOK,
  creditNote,
  ibanOf,
  invoice,
  order,
  slip,
  sumsOf,
  TARNWICK,
} from '../../scripts/papers/paper.js';

const WRENFIELD = {
  ...TARNWICK,
  name: 'Wrenfield Rubber Works Ltd',
  address: ['71 Latex Road', 'Derby DE9 9ZZ', 'sales@wrenfield.example'],
};

export const VENDORS = [
  { vendor: ALDERBROOK, prefix: 'AOS', iban: ibanOf('41180233') },
  { vendor: TARNWICK, prefix: 'TF', iban: ibanOf('55021907') },
  { vendor: WRENFIELD, prefix: 'WR', iban: ibanOf('73316048') },
];

export const GOODS = [
  ['BLT-M6-20', 'Socket bolt M6, stainless', 42],
  ['NUT-M6-NY', 'Lock nut M6', 18],
  ['TYR-700-28', 'Road tyre 700 x 28', 1840],
  ['TPE-48C', 'Packing tape, clear', 275],
  ['PAP-A4-80', 'Copy paper A4, box of 5 reams', 2150],
  ['SEAT-KID', 'Child seat, rear', 3995],
];

const withQuantity = (items, of) => items.map((item) => item.with(2, of(item[2])));
const half = (quantity) => quantity / 2;

/**
 * What happens to an order, by its position. Each gives the papers that are sent, with what should become of the
 * invoices among them: `posted`, or a `reason` for a review. A paper with `after` is sent later than that one.
 */
const STORIES = {
  3: ({ deliver, bill, items }) => [
    deliver(withQuantity(items, half)),
    deliver(withQuantity(items, half)),
    bill(items),
  ],
  4: ({ deliver, bill, items }) => [deliver(items.slice(0, 1)), deliver(items.slice(1)), bill(items)],
  // Part of this order is never delivered or billed, so it stays open.
  5: ({ deliver, bill, items }) => [deliver(items.slice(1)), bill(items.slice(1))],
  7: ({ deliver, bill, items }) =>
    [items.slice(0, 1), items.slice(1)].flatMap((part) => [deliver(part), bill(part)]),
  8: ({ deliver, bill, items }) =>
    [1, 2].flatMap(() => [deliver, bill].map((send) => send(withQuantity(items, half)))),
  11: ({ deliver, bill, items }) => [
    deliver(items),
    bill([[...items[0], 5], ...items.slice(1)], { freightCents: 2450 }),
  ],
  17: ({ deliver, bill, items }) => {
    const miscounted = deliver(withQuantity(items, (quantity) => quantity - 1));
    const corrected = { paper: { ...miscounted.paper, items, remark: 'Recounted.' }, after: miscounted };
    return [miscounted, corrected, bill(items)];
  },
  23: ({ deliver, bill, items }) => {
    const first = bill(items);
    return [
      deliver(items),
      first,
      { paper: { ...first.paper, remark: 'Copy.' }, reason: /Possible duplicate/ },
    ];
  },
  29: ({ deliver, bill, credit, items }) => [
    deliver(items),
    bill(items),
    credit(withQuantity(items.slice(0, 1), half)),
  ],
  // One percent more is within the tolerance, and ten is not.
  31: ({ deliver, bill, items }) => [
    deliver(items),
    bill(items.map((item) => item.with(3, Math.floor(item[3] * 1.01)))),
  ],
  37: ({ deliver, bill, items }) => [
    deliver(items),
    { paper: bill(items.with(0, items[0].with(3, Math.ceil(items[0][3] * 1.1)))).paper, reason: /unitPrice/ },
  ],
  43: ({ deliver, bill, items }) => [
    deliver(items),
    { paper: bill(items, { iban: ibanOf('90017746') }).paper, reason: /bank details have changed/ },
  ],
};
const STAYS_OPEN = [5, 37, 43];
const plainly = ({ deliver, bill, items }) => [deliver(items), bill(items)];

/** Fifty orders and all their papers, shuffled. */
export function month(random) {
  const below = (limit) => Math.floor(random() * limit);
  const shuffled = (list) =>
    list
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  let serial = 30_000;
  const orders = Array.from({ length: 50 }, (_, at) => {
    const { vendor, prefix, iban } = VENDORS[at % VENDORS.length];
    const number = `PO-${8100 + at}`;
    const items = shuffled(GOODS)
      .slice(0, 2 + below(3))
      .map(([sku, description, cents]) => [sku, description, 2 * (1 + below(12)), cents]);
    const date = () => `${1 + below(28)} March 2026`;
    const facts = { 'Purchase order': number };
    const story = (STORIES[at] ?? plainly)({
      items,
      deliver: (part) => ({ paper: slip(vendor, `PS-${serial++}`, date(), part, { facts }) }),
      bill: (part, more) => ({
        paper: invoice(vendor, `${prefix}-${serial++}`, date(), part, { facts, iban, ...more }),
        posted: true,
      }),
      credit: (part) => ({
        paper: creditNote(vendor, `CN-${serial++}`, date(), part, { facts }),
        posted: true,
      }),
    });
    const mails = [{ paper: order(vendor, number, '2 March 2026', items) }, ...story];
    return { number, vendor, items, mails, closes: !STAYS_OPEN.includes(at) };
  });
  const mails = shuffled(orders.flatMap((one) => one.mails));
  for (const late of mails.filter(({ after }) => after)) {
    const [first, second] = [mails.indexOf(late), mails.indexOf(late.after)].sort((a, b) => a - b);
    [mails[first], mails[second]] = [late.after, late];
  }
  return { orders, mails };
}

export const numberOf = (paper) => Object.values(paper.facts)[0];

/** What the books should hold for an invoice or a credit note. `ids` has each vendor's record and each item's account. */
export function postingOf(paper, ids) {
  const { vendor, items, freightCents, facts } = paper;
  const freight = freightCents ? [['Freight', 'Freight', 1, freightCents]] : [];
  return {
    number: numberOf(paper),
    vendorId: ids.get(vendor.name),
    date: new Date(`${facts['Invoice date'] ?? facts.Date} UTC`).toISOString().slice(0, 10),
    total: sumsOf(paper).total / 100,
    lines: [...items, ...freight].map(
      ([sku, description, quantity, cents, taxRate = vendor.tax.percent]) => ({
        description,
        amount: (quantity * cents) / 100,
        accountId: ids.get(sku),
        itemId: null,
        taxRate,
      }),
    ),
  };
}
