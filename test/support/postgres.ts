import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { findProgram, freePort } from './programs.js';

const DEBIAN_HOME = '/usr/lib/postgresql';

export function findPostgres() {
  const versions = fs.existsSync(DEBIAN_HOME) ? fs.readdirSync(DEBIAN_HOME).sort().reverse() : [];
  const initdb = findProgram(
    'initdb',
    versions.map((version) => path.join(DEBIAN_HOME, version, 'bin')),
  );
  return initdb && path.dirname(fs.realpathSync(initdb));
}

/** PostgreSQL refuses to run as root, so root runs it as the user that its package made. */
function serverUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A real server in a folder of its own, on a free port of loopback. */
export async function startPostgres(bin: string) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-postgres-'));
  const user = serverUser();
  if (user) fs.chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execFileSync(path.join(bin, program), args, { ...user, cwd: folder, stdio: 'ignore' });
  const port = await freePort();
  const data = path.join(folder, 'data');
  run('initdb', '-D', data, '-U', 'sheaf', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -c max_connections=300 -c deadlock_timeout=100ms`;
  const control = (...args: string[]) =>
    run('pg_ctl', '-D', data, '-l', path.join(folder, 'log'), '-o', options, '-w', ...args);
  control('start');
  return {
    url: `postgres://sheaf@127.0.0.1:${port}/postgres`,
    /** As after a crash: connections are cut and the log is replayed. */
    restart: () => control('-m', 'immediate', 'restart'),
    stop() {
      control('-m', 'immediate', 'stop');
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** An empty schema on the server, which is much quicker to make than a database. Gives a URL that uses it. */
export async function createSchema(serverUrl: string) {
  const name = `test_${crypto.randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`create schema ${name}`).finally(() => client.end());
  return `${serverUrl}?options=${encodeURIComponent(`-c search_path=${name}`)}`;
}
