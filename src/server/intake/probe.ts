import type { App } from '../../app/app.js';
import type { Probe } from '../../connections/probe.js';
import { SECOND } from '../../core/clock.js';
import { imapProblem, withImap } from './imap.js';

const PATIENCE_MS = 30 * SECOND;

/** Signs in and lists the folders, and reads no mail. A failure is an answer, not an error. */
export async function testImap(app: App, workspaceId: string, connectionId: string): Promise<Probe> {
  const { id } = await app.connections.get(workspaceId, connectionId);
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const folders = await withImap(app, workspaceId, id, signal, (client) => client.list());
    return { ok: true, message: `Signed in. The folders are ${folders.map(({ path }) => path).join(', ')}.` };
  } catch (error) {
    return { ok: false, message: imapProblem(error).message };
  }
}
