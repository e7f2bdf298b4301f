import { type Client, createClient } from '../src/api/client.js';
import { DAY, isoTime } from '../src/core/clock.js';
import { createSchema, findPostgres, startPostgres } from '../test/support/postgres.js';
import { expectEqual, withApp } from './support/in-process.js';
import { DAYS, ENTRIES, fillWorkspace, RUNS } from './support/large-workspace.js';
import { type Figure, inFolder, shown, sideBySide } from './support/measure.js';
import { API_KEY, startSheaf } from './support/processes.js';

const PAGE = 50;
const LIST_MS = 100;
/** For what has to look at every row. */
const SCAN_MS = 1000;

/** What the app asks, the number that the answer must come to, and the time allowed. */
type Request = [name: string, ask: () => Promise<number>, expected: number, mostMs: number];

function requestsOf(api: Client): Request[] {
  const params = { slug: 'prices' };
  const paged = (query: object) => ({ params, query: { ...query, limit: PAGE } });
  const list =
    (name: 'listRuns' | 'listDocuments' | 'listRows' | 'listEntries', query = {}) =>
    async () =>
      (await api[name](paged(query))).items.length;
  const firstDays = { to: isoTime(Date.now() - (DAYS - 2) * DAY) };
  return [
    ['Runs', list('listRuns'), PAGE, LIST_MS],
    [
      'Failed runs of one workflow',
      list('listRuns', { status: 'failed', workflow: 'flow-0' }),
      PAGE,
      LIST_MS,
    ],
    ['Runs of the oldest days', list('listRuns', firstDays), PAGE, SCAN_MS],
    [
      "Runs, searched for the oldest one's file",
      list('listRuns', { search: 'invoice-10000000' }),
      1,
      SCAN_MS,
    ],
    ['Documents', list('listDocuments'), PAGE, LIST_MS],
    ['Documents in a status that none has', list('listDocuments', { status: 'cancelled' }), 0, SCAN_MS],
    ['Workflows', async () => (await api.listWorkflows()).items.length, 5, LIST_MS],
    ['Home, 90 days', async () => (await api.getUsage({ query: { days: 90 } })).totals.runs, RUNS, SCAN_MS],
    ["A store's size", async () => (await api.getStoreSize({ params })).entries, ENTRIES, LIST_MS],
    ['Keys', list('listRows'), PAGE, LIST_MS],
    ['Keys with a prefix', list('listRows', { keyPrefix: 'item-1009999' }), 10, LIST_MS],
    ['Keys, searched for the last', list('listRows', { search: '10099999' }), 1, SCAN_MS],
    ['Keys, searched for what all hold', list('listRows', { search: 'gbp' }), PAGE, LIST_MS],
    ['Entries', list('listEntries'), PAGE, LIST_MS],
    ["A key's history", list('listEntries', { key: 'item-10000007' }), 10, LIST_MS],
    ['Entries, searched for the oldest', list('listEntries', { search: 'inv-10000000' }), 1, SCAN_MS],
  ];
}

export async function benchLists(): Promise<Figure[]> {
  const figures = await timeRequests('SQLite', {});
  const bin = findPostgres();
  if (!bin) return figures;
  const postgres = await startPostgres(bin);
  try {
    const env = {
      SHEAF_DATABASE_URL: await createSchema(postgres.url),
      SHEAF_SECRET_KEY: 'a secret key that is only for the benchmark',
    };
    return [...figures, ...(await timeRequests('PostgreSQL', env))];
  } finally {
    postgres.stop();
  }
}

function timeRequests(database: string, env: Record<string, string>): Promise<Figure[]> {
  return inFolder(async (folder) => {
    await withApp(folder, { env }, fillWorkspace);
    const sheaf = await startSheaf(folder, [], env);
    const api = createClient({ origin: sheaf.origin, headers: () => ({ 'x-api-key': API_KEY }) });
    const figures: Figure[] = [];
    try {
      for (const [name, ask, expected, mostMs] of requestsOf(api)) {
        const [time = 0] = await sideBySide(3, async () => expectEqual(await ask(), expected));
        const target = `under ${shown(mostMs)} ms`;
        figures.push({
          name: `${name} (${database})`,
          measured: `${shown(time)} ms`,
          target,
          met: time < mostMs,
        });
      }
    } finally {
      await sheaf.stop();
    }
    return figures;
  });
}
