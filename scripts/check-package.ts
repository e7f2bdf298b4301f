// Installs the package outside the clone, from `npm pack` and from a git URL, and uses it as a stranger would.
// The git install is of the last commit. With SHEAF_TEST_TOOLS set, both are also tried on the Node.js there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const SQLITE_BUILD = 'node_modules/better-sqlite3/build';
const COMMAND = 'node_modules/.bin/sheaf';
const PROGRAM = `
  import { openSheaf } from 'sheaf-workflows';
  const sheaf = await openSheaf();
  console.log((await sheaf.extract('documents/2026-01-12-alderbrook.pdf')).data.invoiceDate);
  await sheaf.close();`;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-package-'));

function run(cwd: string, env: NodeJS.ProcessEnv, program: string, ...args: string[]): string {
  return execFileSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 2 ** 26,
  });
}

function install(name: string, source: string): string {
  const project = path.join(scratch, name);
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(project, process.env, 'npm', 'install', source);
  return project;
}

async function use(project: string, env: NodeJS.ProcessEnv): Promise<void> {
  const sheaf = (...args: string[]) => run(project, env, COMMAND, ...args);
  for (const made of ['.sheaf', 'workflows', 'documents', 'sheaf.schema.json'])
    fs.rmSync(path.join(project, made), { recursive: true, force: true });
  sheaf('init');
  assert.equal(
    sheaf('run', 'workflows/price-watch.yaml', 'documents', '--json').trim().split('\n').length,
    5,
  );
  const examples = 'node_modules/sheaf-workflows/examples';
  sheaf('run', `${examples}/packing-slips.yaml`, `${examples}/documents/deliveries`);
  assert.match(
    sheaf('extract', 'documents/2026-01-12-alderbrook.pdf', '--ocr', 'always', '--json'),
    /"invoiceDate":"2026-01-12"/,
  );
  assert.equal(run(project, env, 'node', '--input-type=module', '-e', PROGRAM).trim(), '2026-01-12');

  const server = spawn(COMMAND, ['serve', '--port', '0'], {
    cwd: project,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [origin] = /http:\/\/[\d.:]+/.exec(String(await once(server.stdout, 'data'))) ?? [];
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(`${origin}/`)).text()) ?? [];
    assert.match((await fetch(`${origin}${script}`)).headers.get('content-type') ?? '', /javascript/);
  } finally {
    server.kill();
  }
  await once(server, 'exit');
  console.log(`ok  ${path.basename(project)}, Node.js ${run(project, env, 'node', '--version').trim()}`);
}

/** The native module is compiled for the other Node.js once, and serves both projects. */
async function useOnOtherNode(bin: string, [first, second]: [string, string]): Promise<void> {
  const env = {
    ...process.env,
    PATH: `${bin}${path.delimiter}${process.env.PATH}`,
    npm_config_nodedir: path.dirname(bin),
  };
  run(first, env, 'npm', 'rebuild', 'better-sqlite3');
  fs.cpSync(path.join(first, SQLITE_BUILD), path.join(second, SQLITE_BUILD), {
    recursive: true,
    filter: (file) => !file.includes('node_gyp_bins'),
  });
  for (const project of [first, second]) await use(project, env);
}

try {
  const packed = run('.', process.env, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
  const projects: [string, string] = [
    install('from-pack', path.join(scratch, packed.split('\n').at(-1) ?? '')),
    install('from-git', `git+${pathToFileURL(process.cwd())}`),
  ];
  for (const project of projects) await use(project, process.env);
  if (process.env.SHEAF_TEST_TOOLS) await useOnOtherNode(process.env.SHEAF_TEST_TOOLS, projects);
  else console.log('Left out: Node.js 24, since SHEAF_TEST_TOOLS is not set.');
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
