import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../accounts/caller.js';
import { callerOfKey } from '../accounts/keys.js';
import { callerOfSession, SESSION_MS } from '../accounts/sessions.js';
import { hashOf } from '../accounts/tokens.js';
import { reaches } from '../api/accounts.js';
import { CSRF_HEADER, type Route } from '../api/route.js';
import type { App } from '../app/app.js';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';

export const SESSION_COOKIE = 'sheaf_session';

const COOKIE_VALUE = new RegExp(`(?:^|;\\s*)${SESSION_COOKIE}=([\\w-]+)`);
const BEARER = /^bearer\s+(.+)$/i;

/** Decides who a request is from, and whether they may make it. It runs before a body is read. */
export class Gate {
  private readonly settingHash: string | undefined;
  private readonly settingCaller: Caller;

  constructor(private readonly app: App) {
    this.settingHash = app.settings.apiKey && hashOf(app.settings.apiKey);
    const workspaceId = app.defaultWorkspaceId;
    this.settingCaller = {
      id: 'SHEAF_API_KEY',
      name: 'SHEAF_API_KEY',
      role: 'admin',
      workspaceId,
      email: null,
      session: null,
    };
  }

  /** A request that has a key is judged by it alone, whatever cookie it has. */
  async identify({ headers }: FastifyRequest): Promise<Caller | undefined> {
    const key = headers['x-api-key'] ?? BEARER.exec(headers.authorization ?? '')?.[1];
    if (key !== undefined) {
      const hash = hashOf(String(key));
      return hash === this.settingHash ? this.settingCaller : callerOfKey(this.app.db.read, hash);
    }
    const token = COOKIE_VALUE.exec(headers.cookie ?? '')?.[1];
    return token === undefined ? undefined : callerOfSession(this.app, token);
  }

  async admit(request: FastifyRequest, { role, triggers, method }: Route): Promise<Caller | undefined> {
    if (role === 'open') return undefined;
    const caller = await this.identify(request);
    if (!caller) {
      throw new SheafError(
        'unauthorized',
        'Sign in, or send a valid API key as "Authorization: Bearer KEY" or X-Api-Key.',
      );
    }
    if (!reaches(caller.role, role) && !(triggers && caller.role === 'trigger')) {
      throw new SheafError('forbidden', `This needs the role ${role} or above, and yours is ${caller.role}.`);
    }
    const expected = method === 'GET' ? null : this.csrfToken(caller);
    if (expected !== null && hashOf(String(request.headers[CSRF_HEADER])) !== hashOf(expected)) {
      const message =
        'The CSRF token is missing or out of date, as after a change of workspace in another tab. Reload the page.';
      throw new SheafError('csrf_failed', message);
    }
    return caller;
  }

  /** It covers the workspace, so that a tab left open on one cannot write to another. */
  csrfToken({ session, workspaceId }: Caller): string | null {
    return session === null ? null : this.app.vault.digest(`csrf:${session}:${workspaceId}`);
  }

  /** With no token, clears it. */
  setCookie(reply: FastifyReply, token = ''): void {
    const secure = this.app.links.base.startsWith('https:') || reply.request.protocol === 'https';
    const attributes = `Path=/; HttpOnly; SameSite=Lax; Max-Age=${token ? SESSION_MS / SECOND : 0}`;
    reply.header('set-cookie', `${SESSION_COOKIE}=${token}; ${attributes}${secure ? '; Secure' : ''}`);
  }
}
