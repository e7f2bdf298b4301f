import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { hasEnded } from '../../src/api/runs.js';
import { type App, openApp } from '../../src/app/app.js';
import { readSettings } from '../../src/app/settings.js';
import { registryOf } from '../../src/engine/node.js';
import { NODES } from '../../src/nodes/registry.js';
import { findRun } from '../../src/runs/run-rows.js';
import { browseEntries } from '../../src/stores/listing.js';
import { TestClock } from './clock.js';
import { createSchema } from './postgres.js';

export const SECRET = 'a secret key that is only for the tests';

/** For `describe.each`. PostgreSQL is among them when it is installed. */
export const DIALECTS = process.env.SHEAF_TEST_POSTGRES ? ['sqlite', 'postgres'] : ['sqlite'];

export function temporaryFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A whole Sheaf on empty data, with a clock that the test moves. It is cleared away when the test ends.
 * Options: `env`, `nodes` (more node types), and those of `openApp`.
 */
export async function sandbox(dialect = 'sqlite', { env = {}, ...options } = {}) {
  const database =
    dialect === 'postgres' ? { SHEAF_DATABASE_URL: await createSchema(process.env.SHEAF_TEST_POSTGRES) } : {};
  const settings = readSettings(temporaryFolder(), { SHEAF_SECRET_KEY: SECRET, ...database, ...env });
  return Sandbox.open({ settings, clock: new TestClock(), advances: 'all', ...options });
}

export class Sandbox {
  private closed: Promise<void> | undefined;

  static async open(options) {
    const logged = [];
    const write = (level) => (fields, message) => logged.push({ level, message, ...fields });
    const log = { info: write('info'), warn: write('warn'), error: write('error') };
    const nodes = registryOf([...NODES.values(), ...(options.nodes ?? [])]);
    const box = new Sandbox(
      await openApp({
        log,
        usesQueue: !options.db,
        ...options,
        nodes,
      }),
      options,
      logged,
    );
    // A runner that the test kills can never close.
    if (!options.abandoned) onTestFinished(() => box.close());
    return box;
  }

  constructor(
    readonly app: App,
    private readonly options,
    readonly logged,
  ) {}

  get clock(): TestClock {
    return this.options.clock;
  }

  get workspaceId() {
    return this.options.workspaceId ?? this.app.defaultWorkspaceId;
  }

  /** A second runner on the same data and the same clock. */
  another(options = {}) {
    return Sandbox.open({ ...this.options, db: undefined, ...options });
  }

  async restart() {
    await this.close();
    return this.another();
  }

  close() {
    this.closed ??= this.app.close();
    return this.closed;
  }

  /** Saves and activates a file, creating its stores. Gives the workflow's row. */
  async apply(file, options = {}) {
    const [saved] = await this.app.db.transaction((tx) =>
      this.app.workflows.saveByName(tx, this.workspaceId, [file], {
        createStores: true,
        activate: true,
        ...options,
      }),
    );
    return saved.workflow;
  }

  /** Starts a run of a file or of an applied workflow. `file: {name, bytes}` gives it a document. */
  async start(workflow, payload = {}, { file, ...request } = {}) {
    const row = workflow.nodes ? await this.apply(workflow) : workflow;
    const document = file && (await this.app.documents.receive(file.name, Buffer.from(file.bytes)));
    return this.app.engine.start({ workflow: row, input: { payload }, document, ...request });
  }

  /** Starts a run and gives its record once it has ended or is waiting. */
  async run(workflow, payload = {}, request = {}) {
    const started = await this.start(workflow, payload, request);
    return this.until(started, (run) => hasEnded(run) || run.status === 'waiting');
  }

  /** Looks again every few real milliseconds too, since a still clock never notices another runner's commit. */
  async until({ id }, isDone) {
    for (;;) {
      const run = await this.app.engine.watchers.until(this.workspaceId, id, isDone, {
        signal: AbortSignal.timeout(25),
      });
      if (isDone(run)) return run;
      if (this.closed) throw new Error(`The run stayed ${run.status}.`);
    }
  }

  ended(run) {
    return this.until(run, hasEnded);
  }

  /** Moves the clock to each time that the run waits for, until it ends. */
  async fastForward(run) {
    for (;;) {
      const record = await this.until(run, (now) => hasEnded(now) || now.status === 'waiting');
      if (hasEnded(record)) return record;
      const wakeAt = (await findRun(this.app.db.read, run.id))?.wake_at;
      this.clock.advance(Math.max((wakeAt ?? 0) - this.clock.now(), 0));
      await new Promise((resolve) => setImmediate(resolve));
    }
  }

  record({ id }) {
    return this.app.history.record(this.workspaceId, id);
  }

  async cancel(run) {
    await this.app.db.transaction((tx) => this.app.engine.cancel(tx, this.workspaceId, run.id));
    return this.ended(run);
  }

  async retry(run, options = {}) {
    const id = await this.app.db.transaction((tx) =>
      this.app.engine.retry(tx, this.workspaceId, run.id, options),
    );
    return this.until({ id }, (record) => hasEnded(record) || record.status === 'waiting');
  }

  store(name = 's') {
    return this.app.stores.get(this.workspaceId, name);
  }

  /** A store's entries, oldest first. */
  async entries(name = 's') {
    const reader = this.app.stores.reader(await this.store(name));
    return (await browseEntries(reader, { limit: 1_000_000, order: 'asc' })).items;
  }

  async values(name = 's') {
    return (await this.entries(name)).map(({ value }) => value);
  }
}
