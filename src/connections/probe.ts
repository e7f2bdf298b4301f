import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { isTransientStatus, statusFault } from '../net/faults.js';
import { baseOf, credentialsFor } from './http-auth.js';
import { type MailServices, withMailServer } from './mail.js';

export type Probe = { ok: boolean; message: string };

const TIMEOUT_MS = 15 * SECOND;

async function probeHttp({ connections, network }: MailServices, workspaceId: string, id: string) {
  const settings = await connections.open(workspaceId, id, 'http');
  const url = baseOf(settings);
  const reply = await network.send({ url, ...credentialsFor(settings, url), timeoutMs: TIMEOUT_MS });
  if (reply.ok) return `${url.host} answered ${reply.status}.`;
  if (reply.status === 401 || reply.status === 403 || isTransientStatus(reply.status))
    throw statusFault(reply);
  // Many APIs have nothing at their base address, which says nothing against the credentials.
  return `${url.host} was reached. It answered ${reply.status}, so the credentials are not confirmed.`;
}

async function probeSmtp({ connections, network }: MailServices, workspaceId: string, id: string) {
  const settings = await connections.open(workspaceId, id, 'smtp');
  await withMailServer(network, settings, (transport) => transport.verify());
  return `${settings.host} ${settings.username ? 'accepted the sign-in' : 'was reached'}.`;
}

/** Tries an HTTP or SMTP connection, and sends no data. A failure is an answer, not an error. */
export async function testConnection(
  services: MailServices,
  workspaceId: string,
  reference: string,
): Promise<Probe> {
  const { id, type } = await services.connections.get(workspaceId, reference);
  if (type !== 'http' && type !== 'smtp') {
    throw new SheafError('connection_not_testable', `A connection of the type ${type} has no test.`);
  }
  try {
    return { ok: true, message: await (type === 'http' ? probeHttp : probeSmtp)(services, workspaceId, id) };
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return { ok: false, message: error.message };
  }
}
