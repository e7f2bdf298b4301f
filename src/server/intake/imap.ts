import { isIP } from 'node:net';
import type { ImapFlow, ImapFlowOptions } from 'imapflow';
import type { ConnectionSettings } from '../../api/connections.js';
import type { App } from '../../app/app.js';
import { currentTokens } from '../../connections/tokens.js';
import { MINUTE, SECOND } from '../../core/clock.js';
import { messageOf, SheafError } from '../../core/errors.js';

type Settings = ConnectionSettings<'imap'>;

const TIMEOUTS = { connectionTimeout: 15 * SECOND, greetingTimeout: 15 * SECOND, socketTimeout: 10 * MINUTE };

type Work<T> = (client: ImapFlow, account: string) => Promise<T>;

/** Signs in, does the work and hangs up. `account` tells one server's user from another's. */
export async function withImap<T>(
  app: App,
  workspaceId: string,
  connectionId: string,
  signal: AbortSignal,
  work: Work<T>,
): Promise<T> {
  const settings = await app.connections.open(workspaceId, connectionId, 'imap');
  const user = settings.username;
  if (settings.auth === 'password')
    return session(app, settings, { user, pass: settings.password }, signal, work);
  const token = async (rejected?: string) =>
    (await currentTokens(app, workspaceId, connectionId, { rejected, signal })).accessToken;
  const accessToken = await token();
  try {
    return await session(app, settings, { user, accessToken }, signal, work);
  } catch (error) {
    if (!(error as ImapError).authenticationFailed) throw error;
    // The token may have been revoked, or be older than a permission that was granted since.
    return session(app, settings, { user, accessToken: await token(accessToken) }, signal, work);
  }
}

async function session<T>(
  app: App,
  settings: Settings,
  auth: ImapFlowOptions['auth'],
  signal: AbortSignal,
  work: Work<T>,
): Promise<T> {
  const { host, port, security, username } = settings;
  const { ImapFlow } = await import('imapflow');
  const client = new ImapFlow({
    host: await app.network.resolve(host, port),
    servername: isIP(host) ? undefined : host,
    port,
    secure: security === 'tls',
    doSTARTTLS: security === 'starttls',
    auth,
    logger: false,
    disableAutoIdle: true,
    ...TIMEOUTS,
  });
  // The command that is under way fails too, and that is where it is handled.
  client.on('error', () => {});
  const hangUp = () => client.close();
  signal.throwIfAborted();
  signal.addEventListener('abort', hangUp);
  try {
    await client.connect();
    const result = await work(client, `${username}@${host}`);
    await client.logout().catch(hangUp);
    return result;
  } finally {
    signal.removeEventListener('abort', hangUp);
    hangUp();
  }
}

interface ImapError {
  authenticationFailed?: boolean;
  mailboxMissing?: boolean;
  responseText?: string;
}

/** Whatever went wrong with a mailbox, in words for its owner. */
export function imapProblem(cause: unknown): SheafError {
  if (cause instanceof SheafError) return cause;
  const { authenticationFailed, mailboxMissing, responseText } = cause as ImapError;
  const said = (responseText ?? messageOf(cause)).trim();
  if (authenticationFailed) {
    const message = `The mail server refused the sign-in (${said}). Check the connection's user name, and its password or the app's access to the mailbox.`;
    return new SheafError('imap_sign_in_failed', message, { cause });
  }
  if (mailboxMissing) {
    const message = `The mailbox has no such folder (${said}). Check the trigger's folder.`;
    return new SheafError('imap_folder_missing', message, { cause });
  }
  return new SheafError('imap_failed', `The mailbox could not be read: ${said}`, { cause, transient: true });
}
