// Compiles src/ to dist/, and bundles web/ into dist/web. The new build takes the old one's place in one move, so a
// command that is started meanwhile never finds half of it, and files whose source is gone do not linger.
// With --no-web, the web app stays as it was last bundled.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { bundleWeb, copyWeb } from './build-web.mjs';

if (!process.argv.includes('--no-web')) await bundleWeb();

const draft = `node_modules/.cache/sheaf-build-${process.pid}`;
const { status } = spawnSync(`npx tsc -p tsconfig.build.json --outDir ${draft}`, {
  stdio: ['ignore', 2, 2],
  shell: true,
});
if (status !== 0) process.exit(status ?? 1);

copyWeb(`${draft}/web`);
fs.chmodSync(`${draft}/cli/main.js`, 0o755);
if (fs.existsSync('dist')) fs.renameSync('dist', `${draft}-old`);
fs.renameSync(draft, 'dist');
fs.rmSync(`${draft}-old`, { recursive: true, force: true });
