// Installs the dependencies if they are missing or older than the lock file, so that `npm start` and
// `npm test` work on a fresh clone. It runs before anything is installed, which is why it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies. The first time can take a few minutes.');
  const { status } = spawnSync('npm ci --include=dev', { stdio: ['ignore', 2, 2], shell: true });
  process.exit(status ?? 1);
}
