import { openAsBlob } from 'node:fs';
import fs from 'node:fs/promises';
import { HOUR } from '../core/clock.js';
import { messageOf, SheafError } from '../core/errors.js';
import type { Blobs, Bytes, StoredBlob } from './blobs.js';
import { FolderBlobs } from './folder-blobs.js';

const TIMEOUT_MS = 300_000;
/** Far longer than any step works on one file. */
const CACHE_MS = 2 * HOUR;

/** Files in any S3-compatible service. Parsers need a local path, so files in use are also kept in a folder. */
export class S3Blobs implements Blobs {
  private readonly cache: FolderBlobs;
  private readonly bucket: string;
  private readonly prefix: string;
  private readonly credentials: { accessKeyId: string; secretAccessKey: string; region: string };
  private cacheTrimmedAt = Date.now();

  /** `address` is `https://KEY:SECRET@HOST/BUCKET[/PREFIX][?region=REGION]`. */
  constructor(address: string, cacheFolder: string) {
    const url = new URL(address);
    const [bucket, ...prefix] = url.pathname.split('/').filter(Boolean);
    this.cache = new FolderBlobs(cacheFolder);
    this.bucket = `${url.origin}/${bucket}`;
    this.prefix = prefix.map((part) => `${part}/`).join('');
    this.credentials = {
      accessKeyId: decodeURIComponent(url.username),
      secretAccessKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? 'us-east-1',
    };
  }

  async put(bytes: Bytes): Promise<StoredBlob> {
    await this.trimCache();
    const blob = await this.cache.put(bytes);
    const body = await openAsBlob(await this.cache.pathOf(blob.sha256));
    // The service checks the bytes against this hash.
    const reply = await this.send('PUT', this.keyOf(blob.sha256), {
      body,
      headers: { 'x-amz-content-sha256': blob.sha256 },
    });
    await reply.body?.cancel();
    return blob;
  }

  async pathOf(sha256: string): Promise<string> {
    await this.trimCache();
    const file = await this.cache.pathOf(sha256);
    const isCached = await fs.utimes(file, new Date(), new Date()).then(
      () => true,
      () => false,
    );
    if (isCached) return file;
    const reply = await this.send('GET', this.keyOf(sha256));
    if (reply.status === 404) return file;
    const stored = await this.cache.put(reply.body ?? new Uint8Array()).catch(unreachable);
    if (stored.sha256 !== sha256)
      throw new SheafError('damaged_data', `The stored file ${sha256} has changed in S3.`);
    return file;
  }

  async *olderThan(time: number): AsyncIterable<string> {
    const { XMLParser } = await import('fast-xml-parser');
    const parser = new XMLParser({ parseTagValue: false, isArray: (name) => name === 'Contents' });
    const search = new URLSearchParams({ 'list-type': '2', prefix: this.prefix });
    for (;;) {
      const { ListBucketResult: list = {} } = parser.parse(
        await (await this.send('GET', `?${search}`)).text(),
      );
      for (const { Key, LastModified } of list.Contents ?? []) {
        const name = String(Key).slice(this.prefix.length);
        // Whatever else shares the bucket is none of ours.
        if (/^[0-9a-f]{64}$/.test(name) && Date.parse(LastModified) < time) yield name;
      }
      if (list.IsTruncated !== 'true') return;
      search.set('continuation-token', list.NextContinuationToken);
    }
  }

  async remove(sha256: string, time: number): Promise<void> {
    const { headers } = await this.send('HEAD', this.keyOf(sha256));
    if (!(Date.parse(headers.get('last-modified') ?? '') < time)) return;
    await this.send('DELETE', this.keyOf(sha256));
    await this.cache.remove(sha256, Infinity);
  }

  private keyOf(sha256: string): string {
    return `/${this.prefix}${sha256}`;
  }

  /** A missing file is the caller's to judge. Any other refusal is an error. */
  private async send(method: string, path: string, init: RequestInit = {}): Promise<Response> {
    const { AwsClient } = await import('aws4fetch');
    const client = new AwsClient({ ...this.credentials, service: 's3', retries: 2 });
    const reply = await client
      .fetch(this.bucket + path, { ...init, method, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch(unreachable);
    if (reply.ok || (reply.status === 404 && method !== 'PUT')) return reply;
    const reason = /<Code>(\w+)</.exec(await reply.text())?.[1] ?? reply.statusText;
    throw new SheafError(
      'storage_failed',
      `File storage answered ${reply.status} ${reason}. Check SHEAF_S3_URL.`,
      { transient: true },
    );
  }

  private async trimCache(): Promise<void> {
    const before = Date.now() - CACHE_MS;
    if (this.cacheTrimmedAt > before) return;
    this.cacheTrimmedAt = Date.now();
    for await (const sha256 of this.cache.olderThan(before)) await this.cache.remove(sha256, before);
  }
}

function unreachable(cause: unknown): never {
  throw new SheafError('storage_failed', `File storage cannot be reached: ${messageOf(cause)}.`, {
    transient: true,
    cause,
  });
}
