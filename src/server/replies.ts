import type { FastifyReply } from 'fastify';
import { DAY } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Paged, PageRequest } from '../core/page.js';

/** Pages a list that is short enough to be read whole. */
export function pageOf<Item>(items: Item[], { limit, cursor = '0' }: PageRequest): Paged<Item> {
  if (!/^\d{1,9}$/.test(cursor))
    throw new SheafError('invalid_cursor', 'The cursor is not one that this list gave out.');
  const end = Number(cursor) + limit;
  return { items: items.slice(Number(cursor), end), next: end < items.length ? String(end) : null };
}

/** Users' bytes are only ever saved, never shown. Should a browser show them anyway, the sandbox runs nothing. */
export function asAttachment(reply: FastifyReply, name: string, mediaType: string): void {
  const plain = name.replace(/[^\w .()-]/g, '_');
  const exact = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  const extended = plain === name ? '' : `; filename*=UTF-8''${exact}`;
  reply
    .type(mediaType)
    .header('content-disposition', `attachment; filename="${plain}"${extended}`)
    .header('content-security-policy', "sandbox; default-src 'none'");
}

/** Both ends count, and an end that is only a date covers that whole UTC day. */
export function timeRange({ from, to }: { from?: string | undefined; to?: string | undefined }) {
  return {
    from: from === undefined ? Number.MIN_SAFE_INTEGER : Date.parse(from),
    to: to === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(to) + (to.includes('T') ? 0 : DAY - 1),
  };
}
