import { httpFake } from '../http-fake.js';

export const CLIENT = { clientId: 'sheaf-client', clientSecret: 'secret-7c1d90ab42' };

/** Thrown by a fake to answer with one of the service's errors. */
export class Refusal extends Error {
  constructor(readonly reply) {
    super('refused');
  }
}

export const cents = (amount) =>
  Math.sign(amount) * (Math.round(Number((Math.abs(amount) * 100).toFixed(6))) / 100) || 0;
export const total = (amounts) => cents(amounts.reduce((sum, amount) => sum + amount, 0));

/** Tax is worked out once for each rate. `lines` are `{amount, taxRate}`. */
export function taxOf(lines, included = false) {
  const rates = [...new Set(lines.map(({ taxRate }) => taxRate).filter(Boolean))];
  const base = (rate) => total(lines.filter(({ taxRate }) => taxRate === rate).map(({ amount }) => amount));
  return total(rates.map((rate) => cents((base(rate) * rate) / (included ? 100 + rate : 100))));
}

/** What both fakes share: the server, its faults, and making a connection to it. */
export abstract class FakeService {
  /** Asked before each request. It may give a reply, or 'drop' to cut the connection with nothing done. */
  intercept = (_request): unknown => undefined;
  /** Asked after each write to the API has been committed. */
  dropReply = (_request) => false;
  readonly accessTokens = new Set();
  private server;

  abstract readonly type: string;
  abstract get settings();
  protected abstract answer(request);

  async start() {
    this.server = await httpFake(async (request, _, response) => {
      const { pathname, searchParams } = new URL(request.url, this.url);
      const isWrite = request.method !== 'GET' && pathname !== '/token';
      Object.assign(request, { path: decodeURIComponent(pathname), query: searchParams, isWrite });
      const intercepted = await this.intercept(request);
      const reply = intercepted ?? (await this.reply(request));
      if (reply !== 'drop' && (intercepted || !isWrite || !(await this.dropReply(request)))) return reply;
      response.destroy();
    });
    return this;
  }

  private async reply(request) {
    try {
      return structuredClone(await this.answer(request));
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      throw error;
    }
  }

  get host() {
    return this.server.host;
  }

  get url() {
    return this.server.url;
  }

  get requests() {
    return this.server.requests;
  }

  get writes() {
    return this.requests.filter(({ isWrite }) => isWrite);
  }

  get tokenRequests() {
    return this.requests.filter(({ path }) => path === '/token');
  }

  protected isSignedIn({ headers }) {
    return this.accessTokens.has(headers.authorization?.replace('Bearer ', ''));
  }

  protected newAccessToken() {
    const token = `access-${crypto.randomUUID()}`;
    this.accessTokens.add(token);
    return token;
  }

  /** Through the API, as an admin. */
  connect(api, name = 'Books') {
    return api.createConnection({ body: { name, type: this.type, settings: this.settings } });
  }

  /** In a sandbox that has no server. */
  connectIn({ app, workspaceId }, name = 'Books') {
    const given = { name, type: this.type, settings: this.settings };
    return app.db.transaction((tx) => app.connections.create(tx, workspaceId, given));
  }
}
