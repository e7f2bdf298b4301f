import { MINUTE } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { retryAfterMs, statusFault } from '../../net/faults.js';
import type { Reply } from '../../net/reply.js';
import { MISSING, STALE, UnknownOutcome } from '../faults.js';
import { judged } from '../session.js';
import { objectIn, objectsIn } from '../values.js';

const RECONNECT = 'Reconnect it under Settings, Connections.';
const ADVICE: Record<string, string> = {
  120: `The person who connected the company no longer has access to it. ${RECONNECT}`,
  610: 'The record, or one that it refers to, is deleted or inactive.',
  2500: 'An id in the data is not one of this company.',
  3100: `The sign-in is not valid for this company or environment. ${RECONNECT}`,
  3200: RECONNECT,
  6140: 'Set "unique" to take the port "exists" instead.',
  6190: "The company's subscription has lapsed.",
  6240: 'Vendors, customers and employees cannot share a name.',
};
const CODES: Record<string, string> = { 610: MISSING, 5010: STALE };

/** A 401 spells every key in lower case. */
function errorsIn(body: JsonObject) {
  const fault = objectIn(body.Fault ?? body.fault);
  return objectsIn(fault.Error ?? fault.error).map((error) => ({
    code: String(Number(error.code)),
    said: [...new Set([error.Message ?? error.message, error.Detail ?? error.detail])]
      .filter(Boolean)
      .join(': '),
  }));
}

/** The failure that a reply, or a part of one, stands for. A 200 can carry one too. */
export function faultIn(reply: Reply, body: JsonObject): SheafError | undefined {
  const errors = errorsIn(body);
  const code = errors[0]?.code;
  if (reply.status === 429 || code === '3001' || (!reply.ok && reply.text().includes('ThrottleExceeded'))) {
    const wait = { transient: true, retryAfterMs: retryAfterMs(reply.headers) ?? MINUTE };
    return new SheafError(
      'throttled',
      'QuickBooks is getting too many requests, and asks for a pause.',
      wait,
    );
  }
  if (code === undefined) return reply.ok ? undefined : judged(statusFault(reply), reply);
  const said = errors.map((error) => `${error.said.replace(/\.$/, '')} (code ${error.code}).`).join(' ');
  const fault = new SheafError(
    CODES[code] ?? 'accounting_refused',
    `QuickBooks says: ${said} ${ADVICE[code] ?? ''}`.trim(),
    {
      metadata: { serviceCode: code, traceId: reply.headers.get('intuit_tid') },
    },
  );
  // 600 says that the request id is known, and 10000 is a failure inside QuickBooks.
  return code === '600' || code === '10000' ? new UnknownOutcome(fault, 0) : judged(fault, reply);
}
