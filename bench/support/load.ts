import net from 'node:net';
import { API_KEY } from './processes.js';

const CONNECTIONS = 16;
const KEYS = 1000;

export const PRICE_WATCH = {
  sheaf: 1,
  name: 'price-watch',
  stores: {
    prices: {
      schema: { type: 'object', properties: { unitPrice: { type: 'number' } }, required: ['unitPrice'] },
    },
  },
  nodes: {
    order: { type: 'webhook' },
    getPrice: {
      type: 'store',
      after: 'order',
      config: { mode: 'get', store: 'prices', key: '{{order.payload.sku}}', operation: 'latest' },
    },
    changed: {
      type: 'if',
      after: 'getPrice',
      config: {
        condition: '!getPrice.metadata.store.found || getPrice.payload.unitPrice != order.payload.unitPrice',
      },
    },
    save: {
      type: 'store',
      after: 'changed.true',
      config: {
        mode: 'set',
        store: 'prices',
        key: '{{order.payload.sku}}',
        value: { unitPrice: '{{order.payload.unitPrice}}' },
      },
    },
  },
  output: { previous: '{{getPrice.payload.unitPrice ?? null}}' },
};

export interface Load {
  path: string;
  /** Every reply must hold this. */
  expected: string;
  seconds?: number;
  requests?: number;
}

export const PRICE_CHECKS = {
  path: '/api/v1/workflows/price-watch/runs?wait=30',
  expected: '"status":"completed"',
};

/** The nth order. Each key's price changes on every second visit, so half of the runs write. */
export function orderOf(n: number) {
  return { sku: `SKU-${n % KEYS}`, unitPrice: 1 + (Math.floor(n / KEYS / 2) % 50) };
}

/**
 * Sends orders over 16 connections, each waiting for its reply, and gives replies a second. It speaks HTTP
 * itself because a full client costs more than the yardstick server does, and would be what is measured.
 */
export async function sendOrders(
  origin: string,
  { path, expected, seconds = Infinity, requests = Infinity }: Load,
): Promise<number> {
  const { hostname, port, host } = new URL(origin);
  const head = `POST ${path} HTTP/1.1\r\nhost: ${host}\r\nx-api-key: ${API_KEY}\r\ncontent-type: application/json\r\n`;
  const started = performance.now();
  let sent = 0;
  const next = () => {
    if (sent >= requests || performance.now() - started > seconds * 1000) return undefined;
    const body = JSON.stringify(orderOf(sent++));
    return `${head}content-length: ${body.length}\r\n\r\n${body}`;
  };
  await Promise.all(
    Array.from({ length: CONNECTIONS }, () => converse(net.connect(Number(port), hostname), next, expected)),
  );
  return (sent * 1000) / (performance.now() - started);
}

function converse(socket: net.Socket, next: () => string | undefined, expected: string): Promise<void> {
  return new Promise((resolve, reject) => {
    let reply = '';
    const send = () => {
      reply = '';
      const request = next();
      if (request) socket.write(request);
      else socket.end(resolve);
    };
    socket.setEncoding('latin1').on('error', reject).on('connect', send);
    socket.on('data', (text: string) => {
      reply += text;
      const bodyAt = reply.indexOf('\r\n\r\n') + 4;
      if (bodyAt < 4 || reply.length - bodyAt < Number(/content-length: (\d+)/i.exec(reply)?.[1])) return;
      if (reply.startsWith('HTTP/1.1 20') && reply.includes(expected)) send();
      else socket.destroy(new Error(`Unexpected reply: ${reply.slice(0, 600)}`));
    });
  });
}
