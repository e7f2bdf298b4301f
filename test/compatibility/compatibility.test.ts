import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { API_KEY } from '../support/server.js';
import { installation } from '../support/services.js';
import { currentSurface, recordedSurface, removals } from './surface.js';

const here = (name) => path.join(import.meta.dirname, name);

test('no route, field, command, flag, node, filter or export that was released is gone', async () => {
  expect(removals(recordedSurface(), await currentSurface())).toEqual([]);
});

test('a removal is noticed', async () => {
  const now = await currentSurface();
  now.delete('sheaf backup');
  now.set(
    'node loop',
    now.get('node loop').filter((name) => name !== '.collect'),
  );
  expect(removals(recordedSurface(), now)).toEqual(['sheaf backup', 'node loop: .collect']);
});

test.each(fs.readdirSync(here('data')))(
  'data written by %s opens whole, and its waiting run finishes',
  async (version) => {
    const sheaf = await installation({
      SHEAF_SECRET_KEY: fs.readFileSync(here('secret.txt'), 'utf8').trim(),
    });
    fs.cpSync(here(`data/${version}`), sheaf.data, { recursive: true });
    await sheaf.serve();
    const prices = async () =>
      (await sheaf.all('/stores/prices/entries')).map(({ key, value }) => [key, value.unitPrice]).sort();
    expect(await prices()).toEqual([['PAP-A4-80', 21.5]]);

    const [review] = await sheaf.all('/reviews?status=pending');
    expect(review.data.sku).toBe('TNR-410K');
    await sheaf.call('POST', `/reviews/${review.id}/approve`, {});
    const { body: run } = await sheaf.call('GET', `/runs/${review.runId}?wait=60`);
    expect(run.output).toEqual({ invoice: 'AOS-20417', lines: 3, account: '41180233', isRead: true });
    expect(await prices()).toEqual([
      ['PAP-A4-80', 21.5],
      ['PEN-GEL-12', 9],
      ['TNR-410K', 68],
    ]);

    const file = await fetch(`${sheaf.origin}/api/v1/documents/${run.document.id}/file`, {
      headers: { 'x-api-key': API_KEY },
    });
    expect(
      createHash('sha256')
        .update(Buffer.from(await file.arrayBuffer()))
        .digest('hex'),
    ).toBe(run.document.sha256);
  },
);
