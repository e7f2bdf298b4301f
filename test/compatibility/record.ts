// Run before a release, after a build: npx tsx test/compatibility/record.ts
// It adds what is new to surface.txt, and writes a data folder for this version if there is none yet.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { openSheaf } from '../../src/index.js';
import { currentSurface, recordedSurface, removals, SURFACE_FILE } from './surface.js';

const here = (name) => path.join(import.meta.dirname, name);

async function recordSurface() {
  const now = await currentSurface();
  const lost = fs.existsSync(SURFACE_FILE) ? removals(recordedSurface(), now) : [];
  if (lost.length > 0) throw new Error(`These were released, and must stay:\n${lost.join('\n')}`);
  fs.writeFileSync(
    SURFACE_FILE,
    [...now].map(([subject, names]) => `${[subject, '|', ...names].join(' ')}\n`).join(''),
  );
}

async function recordData(data) {
  const env = { SHEAF_SECRET_KEY: fs.readFileSync(here('secret.txt'), 'utf8').trim() };
  const sheaf = await openSheaf({ data, env });
  const file = here('../../examples/documents/invoices/2026-01-12-alderbrook.pdf');
  await sheaf.run(here('workflow.yaml'), { file, waitSeconds: 1 });
  await sheaf.close();
  execFileSync(
    process.execPath,
    [here('../../dist/cli/main.js'), 'apply', here('workflow.yaml'), '--data', data],
    { env },
  );
  fs.rmSync(path.join(data, 'locks'), { recursive: true, force: true });
  new Sqlite(path.join(data, 'sheaf.db')).exec('vacuum').close();
}

const { version } = JSON.parse(fs.readFileSync(here('../../package.json'), 'utf8'));
await recordSurface();
if (!fs.existsSync(here(`data/${version}`))) await recordData(here(`data/${version}`));
