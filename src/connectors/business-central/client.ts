import { SECOND } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject } from '../../core/json.js';
import { retryAfterMs, statusFault } from '../../net/faults.js';
import type { Reply } from '../../net/reply.js';
import { MISSING, STALE } from '../faults.js';
import { type Access, judged, sendSignedIn, unreadable } from '../session.js';
import { objectIn, objectsIn } from '../values.js';
import { filterOf } from './filter.js';

export const ETAG = '@odata.etag';

const PAGE_SIZE = 1000;
const THROTTLED_MS = 30 * SECOND;
const ADVICE: Record<string, string> = {
  Authentication_InvalidCredentials:
    'The app needs the permission API.ReadWrite.All, and an enabled entry on the "Microsoft Entra applications" page.',
  Internal_InvalidTableRelation: 'An id or code in the data is not one of this company.',
};

function faultIn(reply: Reply): SheafError {
  const wait = retryAfterMs(reply.headers);
  if (reply.status === 429) {
    const message = 'Business Central is getting too many requests, and asks for a pause.';
    return new SheafError('throttled', message, { transient: true, retryAfterMs: wait ?? THROTTLED_MS });
  }
  const { code, message } = objectIn(objectIn(reply.body()).error);
  if (typeof message !== 'string') return statusFault(reply);
  const [said = '', traceId = null] = message.split(/\s*CorrelationId:\s*/);
  const text = `Business Central says: ${said.replace(/\.$/, '')} (${code}). ${ADVICE[String(code)] ?? ''}`;
  const metadata = { serviceCode: code ?? null, traceId };
  return new SheafError(codeFor(reply.status, code), text.trim(), { metadata, retryAfterMs: wait });
}

function codeFor(status: number, code: Json | undefined): string {
  if (code === 'Request_EntityChanged' || status === 412) return STALE;
  return code === 'Internal_RecordNotFound' || (status === 404 && code !== 'Internal_CompanyNotFound')
    ? MISSING
    : 'accounting_refused';
}

/** Options come back escaped, such as In_x0020_Review. */
function unescaped(record: JsonObject): JsonObject {
  const fields = Object.entries(record).map(([field, value]) => {
    if (field.endsWith('Lines') && Array.isArray(value)) return [field, objectsIn(value).map(unescaped)];
    if (typeof value !== 'string' || !/(type|status|blocked)$/i.test(field)) return [field, value];
    const text = value.replace(/_x([\da-f]{4})_/gi, (_, hex) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
    return [field, text.trim()];
  });
  return Object.fromEntries(fields);
}

/** The OData side of Business Central. */
export class BusinessCentralClient {
  constructor(private readonly access: Access) {}

  async list(url: string, where: JsonObject = {}, expand?: string): Promise<JsonObject[]> {
    const options = Object.entries({ $filter: filterOf(where), $expand: expand });
    const search = options.flatMap(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : []));
    const records: JsonObject[] = [];
    for (let next: string | undefined = search.length > 0 ? `${url}?${search.join('&')}` : url; next; ) {
      const page = await this.record('GET', next);
      if (!Array.isArray(page.value)) throw unreadable('Business Central');
      for (const record of objectsIn(page.value)) records.push(unescaped(record));
      next = nextPage(page, next);
    }
    return records;
  }

  async record(method: string, url: string, body?: JsonObject, current?: JsonObject): Promise<JsonObject> {
    const record = (await this.send(method, url, body, current)).body();
    if (!isObject(record)) throw unreadable('Business Central');
    return unescaped(record);
  }

  /** With `current`, it fails unless the record is still at that version. */
  async send(method: string, url: string, body?: JsonObject | Blob, current?: JsonObject): Promise<Reply> {
    const isFile = body instanceof Blob;
    const reply = await sendSignedIn(this.access, {
      url,
      method,
      body: isFile ? body : body && JSON.stringify(body),
      headers: {
        'accept-language': 'en-US',
        ...(method === 'GET' && { prefer: `odata.maxpagesize=${PAGE_SIZE}` }),
        ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
        ...(current && { 'if-match': String(current[ETAG]) }),
      },
    });
    if (!reply.ok) throw judged(faultIn(reply), reply);
    return reply;
  }
}

/** The token goes wherever the link leads, so it must not lead elsewhere. */
function nextPage(page: JsonObject, current: string): string | undefined {
  const link = page['@odata.nextLink'];
  if (typeof link !== 'string') return undefined;
  const next = URL.canParse(link, current) ? new URL(link, current) : undefined;
  if (next?.origin === new URL(current).origin && next.href !== current) return next.href;
  const message =
    "Business Central's link to the next page does not lead on under the connection's base URL.";
  throw new SheafError('unreadable_reply', message);
}
