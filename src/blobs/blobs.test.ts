import fs from 'node:fs';
import { expect, test } from 'vitest';
import { available } from '../../test/support/needs.js';
import { temporaryFolder } from '../../test/support/sandbox.js';
import { SEAWEED, startS3 } from '../../test/support/services.js';
import { DAY } from '../core/clock.js';
import { FolderBlobs } from './folder-blobs.js';
import { S3Blobs } from './s3-blobs.js';

async function listed(blobs, time) {
  const names = [];
  for await (const name of blobs.olderThan(time)) names.push(name);
  return names.sort();
}

async function* brokenOff() {
  yield Buffer.from('half');
  throw new Error('cut');
}

/** `open` gives another process's view of the same storage. */
async function behavesAsBlobs(open) {
  const blobs = open();
  const bytes = Buffer.alloc(3_000_000, 'sheaf');
  const [large, again, empty] = [
    await blobs.put(bytes),
    await blobs.put(bytes),
    await blobs.put(Buffer.alloc(0)),
  ];
  expect([again, large.size]).toEqual([large, bytes.length]);
  expect(fs.readFileSync(await open().pathOf(large.sha256)).equals(bytes)).toBe(true);
  expect(fs.readFileSync(await open().pathOf(empty.sha256))).toHaveLength(0);

  await expect(blobs.put(brokenOff())).rejects.toThrow('cut');
  const [yesterday, tomorrow] = [Date.now() - DAY, Date.now() + DAY];
  expect([await listed(blobs, yesterday), await listed(blobs, tomorrow)]).toEqual([
    [],
    [large.sha256, empty.sha256].sort(),
  ]);
  await blobs.remove(empty.sha256, yesterday);
  await blobs.remove(large.sha256, tomorrow);
  expect(await listed(blobs, tomorrow)).toEqual([empty.sha256]);
  expect(fs.existsSync(await open().pathOf(large.sha256))).toBe(false);
}

test('files in a folder are kept once, whole or not at all, and removed only when old', async () => {
  const folder = temporaryFolder();
  await behavesAsBlobs(() => new FolderBlobs(folder));
});

test.runIf(available(SEAWEED, 'SeaweedFS', 'the S3 suite'))(
  'files on S3 behave the same, and its faults are named and transient',
  async () => {
    const s3 = await startS3();
    await behavesAsBlobs(() => new S3Blobs(s3.url, temporaryFolder()));
    const put = (url) => new S3Blobs(url, temporaryFolder()).put(Buffer.from('x'));
    await expect(put(s3.url.replace('secret', 'wrong'))).rejects.toThrow('403 SignatureDoesNotMatch');
    await s3.kill();
    await expect(put(s3.url)).rejects.toMatchObject({ code: 'storage_failed', transient: true });
  },
);
