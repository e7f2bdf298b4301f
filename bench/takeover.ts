import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { chain, node } from '../test/support/flows.js';
import { apply, completed, withApp } from './support/in-process.js';
import { type Figure, millisecondsOf, shown } from './support/measure.js';
import { COMMAND, launch, stop } from './support/processes.js';

/** A worker is killed while it waits for a reply. The time is from then until another worker has finished the run. */
export async function takeover(folder: string, clusterEnv: Record<string, string>): Promise<Figure> {
  let isHolding = true;
  const remote = http.createServer((_, reply) => isHolding || reply.end());
  await once(remote.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(remote.address() as AddressInfo).port}`;
  const env = { ...clusterEnv, SHEAF_ALLOW_HOSTS: host };
  const startWorker = () => launch([COMMAND, 'worker', '--data', folder], env);

  const time = await withApp(folder, { env, advances: 'none' }, async (app) => {
    const workflow = await apply(app, chain({ call: node('http', { url: `http://${host}/` }) }));
    const state = await app.db.transaction((tx) => app.engine.intake.enqueue(tx, { workflow }));
    const doomed = startWorker();
    await once(remote, 'request');
    doomed.kill('SIGKILL');
    isHolding = false;
    const heir = startWorker();
    return millisecondsOf(() => completed(app, state.toRecord())).finally(() => stop(heir));
  }).finally(() => remote.close());
  return {
    name: "A killed worker's run is finished by another",
    measured: `after ${shown(time / 1000)} s`,
    target: 'within 45 s',
    met: time <= 45_000,
  };
}
