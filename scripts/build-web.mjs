// Bundles the web app into a cache, which is kept for as long as none of its sources changes.
import fs from 'node:fs';
import path from 'node:path';

const CACHE = path.resolve('node_modules/.cache/sheaf-web');
/** Whole folders are watched where the bundle finds files by a pattern, so that a new file counts too. */
const ALWAYS = ['package-lock.json', 'web', 'examples'];

export async function bundleWeb() {
  if (isFresh()) return;
  const draft = `${CACHE}-${process.pid}`;
  const startedAt = Date.now();
  const sources = await bundle(`${draft}/files`);
  fs.writeFileSync(`${draft}/stamp.json`, JSON.stringify({ startedAt, sources }));
  if (fs.existsSync(CACHE)) fs.renameSync(CACHE, `${draft}-old`);
  fs.renameSync(draft, CACHE);
  fs.rmSync(`${draft}-old`, { recursive: true, force: true });
}

export function copyWeb(folder) {
  if (fs.existsSync(CACHE)) fs.cpSync(`${CACHE}/files`, folder, { recursive: true });
}

/** Gives the files under src/ that the bundle was made from. */
async function bundle(outDir) {
  const { build } = await import('vite');
  const shared = path.resolve('src') + path.sep;
  let sources = [];
  const listSources = {
    name: 'list-sources',
    generateBundle() {
      sources = [...this.getModuleIds()].filter((id) => path.normalize(id).startsWith(shared));
    },
  };
  // Vite follows NODE_ENV, which a test runner sets to something that would bundle React's slow build.
  process.env.NODE_ENV = 'production';
  await build({
    configFile: 'web/vite.config.ts',
    logLevel: 'warn',
    plugins: [listSources],
    build: { outDir },
  });
  return sources;
}

function isFresh() {
  if (!fs.existsSync(CACHE)) return false;
  const { startedAt, sources } = JSON.parse(fs.readFileSync(`${CACHE}/stamp.json`, 'utf8'));
  return [...ALWAYS, ...sources].every((source) => changedAt(source) < startedAt);
}

function changedAt(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return Number.POSITIVE_INFINITY;
  const inside = stats.isDirectory() ? fs.readdirSync(file) : [];
  return Math.max(stats.ctimeMs, ...inside.map((name) => changedAt(path.join(file, name))));
}
