import { describe, expect, test, vi } from 'vitest';
import { chain, loop, node, save, statuses, step, values, withStore } from '../../../test/support/flows.js';
import { eventually, forever, remote } from '../../../test/support/outside.js';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { getWorkspace, updateWorkspace } from '../../accounts/workspaces.js';
import { sweep } from '../../app/retention.js';
import { DAY } from '../../core/clock.js';
import { listDocuments } from '../../documents/catalog-list.js';
import { LEASE_MS } from '../../engine/presence.js';

const TEXTS = ['Invoice 1', 'Totál due', '', 'Packing slip 7', 'INVOICE 2', 'A letter'];
const pdfOf = async (texts, options) => ({
  name: 'stack.pdf',
  bytes: await makePdf(
    texts.map((text) => pageOfLines(text ? text.split('\n') : [])),
    options,
  ),
});
const file = await pdfOf(TEXTS);
const texts = (rest) => values({ texts: '{{payload.pages | map: "text"}}' }, rest);
const READ = { read: node('parse'), texts: texts() };
const STORE = withStore({ n: { type: 'number' } });
const count = save({ n: 1 }, { mode: 'increment' });

const finished = async (box, workflow, request = { file }) =>
  box.ended(await box.start(workflow, {}, request));
const childrenOf = (box, run) =>
  Promise.all(step(run, 'cut').metadata.split.groups.map(({ runId }) => box.record({ id: runId })));

test('Filter narrows the pages by each condition, and ends the path when none is left', async () => {
  const box = await sandbox();
  const cases = [
    [{ mode: 'keep', pages: '1-2,last' }, [1, 2, 6]],
    [{ mode: 'drop', blank: true }, [1, 2, 4, 5, 6]],
    [{ mode: 'keep', contains: 'TOTAL  due' }, [2]],
    [{ mode: 'keep', matches: '^Invoice \\d$' }, [1]],
    [{ mode: 'drop', matches: '(?i)invoice', pages: '2-' }, [1, 2, 3, 4, 6]],
  ];
  for (const [config, pages] of cases) {
    const run = await finished(box, chain({ sift: node('filter', config), ...READ }));
    expect(run.output.texts).toEqual(pages.map((page) => TEXTS[page - 1]));
  }
  const twice = {
    a: node('filter', { mode: 'drop', pages: '1-3' }),
    b: node('filter', { mode: 'keep', pages: 1 }),
  };
  expect((await finished(box, chain(twice))).output).toEqual({ pages: [4], dropped: [5, 6] });
  const none = await finished(
    box,
    chain({ sift: node('filter', { mode: 'keep', contains: 'zebra' }), ...READ }),
  );
  expect([none.status, statuses(none).read]).toEqual(['completed', 'skipped']);
});

test('Filter reads no page to go by their numbers, unless it has options for the reading', async () => {
  const box = await sandbox();
  const read = vi.spyOn(box.app.reader, 'read');
  const sift = (config) =>
    finished(box, chain({ sift: node('filter', { mode: 'keep', pages: 'last', ...config }) }));
  expect((await sift()).output).toEqual({ pages: [6], dropped: [1, 2, 3, 4, 5] });
  expect(read).not.toHaveBeenCalled();
  await sift({ ocr: 'never' });
  expect(read).toHaveBeenCalledOnce();
});

test('Filter counts the pages of a text as they are read now', async () => {
  const box = await sandbox();
  vi.spyOn(box.app.reader, 'countPages').mockResolvedValue(1);
  const notes = { name: 'notes.txt', bytes: Buffer.from('First page\n\fSecond page') };
  const run = await finished(box, chain({ sift: node('filter', { mode: 'keep', pages: 'last' }) }), {
    file: notes,
  });
  expect(run.output).toEqual({ pages: [2], dropped: [1] });
});

test('Classify gives each port its pages, and lists those that no edge takes', async () => {
  const box = await sandbox();
  const classes = [
    { name: 'invoice', rules: [{ contains: 'invoice' }, { pages: 2 }] },
    { name: 'slip', rules: [{ matches: 'slip \\d' }, { contains: 'invoice' }] },
    { name: 'order', rules: [{ contains: 'purchase order' }] },
  ];
  const run = await finished(
    box,
    chain({
      sort: node('classify', { classes }),
      order: values({}, { after: 'sort.order' }),
      parcel: values({ got: '{{payload}}' }, { after: 'sort.invoice' }),
      ...READ,
    }),
  );
  expect(run.output.texts).toEqual(['Invoice 1', 'Totál due', 'INVOICE 2']);
  expect(step(run, 'parcel').payload.got).toEqual({
    class: 'invoice',
    pages: [1, 2, 5],
    segments: [[1, 2], [5]],
  });
  expect(statuses(run).order).toBe('skipped');
  expect(step(run, 'sort').metadata.classify.unrouted).toEqual([
    { port: 'other', pages: [3, 6] },
    { port: 'slip', pages: [4] },
  ]);
});

test("Classify compares with the workspace's documents, and names a sample that is missing", async () => {
  const box = await sandbox();
  const { document } = await finished(box, chain({}), { file: await pdfOf(['Packing slip 99']) });
  const by = (id) => chain({ sort: node('classify', { classes: [{ name: 'slip', samples: [id] }] }) });
  const { pages } = step(await finished(box, by(document.id)), 'sort').metadata.classify;
  expect(pages.filter((page) => page.class === 'slip')).toEqual([
    { page: 4, class: 'slip', by: 'sample', likeness: 1 },
  ]);
  expect((await finished(box, by('gone'))).error).toMatchObject({
    code: 'document_not_found',
    message: expect.stringContaining('sample of the class "slip"'),
  });
});

test.each(DIALECTS)('retention keeps a sample, and no other old document, on %s', async (dialect) => {
  const box = await sandbox(dialect);
  const { db } = box.app;
  const { document } = await finished(box, chain({}), { file: { name: 'sample.txt', bytes: 'Hours' } });
  await finished(box, chain({}), { file: { name: 'other.txt', bytes: 'A letter' } });
  await box.apply(
    chain({ sort: node('classify', { classes: [{ name: 'hours', samples: [document.id] }] }) }),
  );
  const workspace = await getWorkspace(db.read, box.workspaceId);
  await db.transaction((tx) => updateWorkspace(tx, { ...workspace, settings: { documentRetentionDays: 1 } }));
  box.clock.advance(2 * DAY);
  await sweep(box.app);
  const { items } = await listDocuments(db.read, box.workspaceId, { limit: 9 });
  expect(items.map(({ name }) => name)).toEqual(['sample.txt']);
});

test('Split cuts in every mode, and each child sees only its own document', async () => {
  const box = await sandbox();
  const cases = [
    [
      { every: 4 },
      [
        [1, 2, 3, 4],
        [5, 6],
      ],
      [],
    ],
    [{ ranges: '1-2,last,9' }, [[1, 2], [6]], [3, 4, 5]],
    [{ ranges: ['1,4', 5] }, [[1, 4], [5]], [2, 3, 6]],
    [
      { startsWith: 'invoice' },
      [
        [1, 2, 3, 4],
        [5, 6],
      ],
      [],
    ],
    [
      { endsWith: 'total' },
      [
        [1, 2],
        [3, 4, 5, 6],
      ],
      [],
    ],
    [{ blankSeparator: true, every: 2 }, [[1, 2], [4, 5], [6]], [3]],
    [{ ranges: 9 }, [], [1, 2, 3, 4, 5, 6]],
  ];
  for (const [config, groups, leftOut] of cases) {
    const run = await finished(box, chain({ cut: node('split', config), ...READ }));
    expect(run.output.groups.map(({ pages, output }) => [pages, output.texts])).toEqual(
      groups.map((pages) => [pages, pages.map((page) => TEXTS[page - 1])]),
    );
    expect(step(run, 'cut').metadata.split.leftOut).toEqual(leftOut);
    expect(statuses(run).read).toBe('skipped');
    const children = await childrenOf(box, run);
    expect(children.map(({ parentId, document }) => [parentId, document.pages])).toEqual(
      groups.map((pages) => [run.id, pages.length]),
    );
  }
});

test('Split takes a protected PDF, a text file and filtered pages, and one group is no duplicate', async () => {
  const box = await sandbox();
  const outputs = async (nodes, given) =>
    (await finished(box, chain({ ...nodes, ...READ }), { file: given })).output.groups.map(
      ({ output }) => output.texts,
    );
  const locked = await pdfOf(['One', 'Two'], { password: 'sesame' });
  expect(await outputs({ cut: node('split', { every: 1, password: 'sesame' }) }, locked)).toEqual([
    ['One'],
    ['Two'],
  ]);
  const plain = { name: 'stack.txt', bytes: 'One\fTwo\fThree' };
  const sift = node('filter', { mode: 'drop', pages: 1 });
  expect(await outputs({ sift, cut: node('split', { every: 1 }) }, plain)).toEqual([['Two'], ['Three']]);
  const run = await finished(box, chain({ cut: node('split', { every: 9 }) }));
  expect((await childrenOf(box, run))[0].document).toEqual(run.document);
});

test.each([
  [node('split'), 'must be on'],
  [node('split', { ranges: '1', every: 2 }), 'cannot be combined'],
  [node('split', { ranges: '3-1' }), 'ranges'],
  [loop('payload.all', { cut: node('split', { every: 1 }) }), 'in a loop'],
  [node('filter', { mode: 'keep' }), 'is needed'],
  [node('filter', { mode: 'keep', matches: '(' }), 'RE2'],
  [node('filter', { mode: 'keep', contains: ' ' }), 'cannot be blank'],
  [node('classify', { classes: [{ name: 'a' }] }), 'needs a rule'],
  [node('classify', { classes: [{ name: 'other', rules: [{ pages: 1 }] }] }), 'built-in port'],
])('a faulty config is refused: %j', async (faulty, message) => {
  await expect((await sandbox()).apply(chain({ faulty }))).rejects.toThrow(message);
});

describe.each(DIALECTS)('the child runs of Split on %s', (dialect) => {
  const cut = node('split', { every: 2 });

  test('one that fails stops no other, and then fails the parent with its pages', async () => {
    const box = await sandbox(dialect);
    const check = node('validation', {
      mode: 'rules',
      rules: [{ condition: 'cut.payload.index != 1', message: 'No.' }],
    });
    const run = await finished(box, chain({ cut, check, count }, { ...STORE, concurrency: { limit: 1 } }));
    expect(run.error.message).toMatch(/1 of 3 child runs .* pages 3-4 failed at "check"/);
    expect((await childrenOf(box, run)).map(({ status }) => status)).toEqual([
      'completed',
      'failed',
      'completed',
    ]);
    expect(await box.values()).toEqual([{ n: 2 }]);
  });

  test('the parent waits for them, and cancelling it cancels them', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ cut, pause: node('wait', { seconds: 60 }) }), {}, { file });
    expect(run.status).toBe('waiting');
    await box.cancel(run);
    const children = await Promise.all((await childrenOf(box, run)).map((child) => box.ended(child)));
    expect(children.map(({ status }) => status)).toEqual(['cancelled', 'cancelled', 'cancelled']);
  });

  test('a crash between them loses none and repeats none', async () => {
    let isAlive = false;
    const { nodes, calls } = remote(({ request }) => (isAlive || request === 0 ? request : forever()));
    const keeper = await sandbox(dialect, { nodes, advances: 'none' });
    let isDead = false;
    const { db } = keeper.app;
    const dying = {
      ...db,
      close: async () => {},
      transaction: (work) => (isDead ? forever() : db.transaction(work)),
    };
    const victim = await keeper.another({ db: dying, advances: 'all', abandoned: true });
    const post = node('remote', { send: '{{cut.payload.index}}' });
    const waiting = await victim.run(chain({ cut, post, count }, STORE), {}, { file });
    await keeper.ended((await childrenOf(keeper, waiting))[0]);
    await eventually(() => calls.length === 3);

    [isDead, isAlive] = [true, true];
    keeper.clock.advance(LEASE_MS + 1);
    const heir = await keeper.another({ advances: 'all' });
    expect(await heir.ended(waiting)).toMatchObject({ status: 'completed', output: { count: 3 } });
    expect(calls.map(({ request }) => request).sort()).toEqual([0, 1, 1, 2, 2]);
    expect(await heir.values()).toEqual([{ n: 3 }]);
    expect((await heir.app.history.list(heir.workspaceId, { limit: 9 })).items).toHaveLength(4);
  });

  test('those of a dry run write nothing, and their documents are not listed', async () => {
    const box = await sandbox(dialect);
    const run = await finished(box, chain({ cut, count }, STORE), { file, dryRun: true });
    expect((await childrenOf(box, run)).map(({ status, dryRun }) => [status, dryRun])).toEqual(
      Array(3).fill(['completed', true]),
    );
    expect(await box.values()).toEqual([]);
    expect((await listDocuments(box.app.db.read, box.workspaceId, { limit: 9 })).items).toEqual([]);
  });
});
