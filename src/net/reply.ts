import type { Json, JsonObject } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { payloadTooLarge } from '../core/payload.js';

const TEXT_TYPE = /^$|^text\/|json|xml|javascript|urlencoded/;
/** Masking a shorter secret would also strike ordinary words and numbers in a reply. */
const SHORTEST_MASKED = 8;

/** Some servers repeat the credentials that they were sent, in an error or an echo. */
export function withoutSecrets(text: string, secrets: readonly string[]): string {
  let masked = text;
  for (const secret of secrets.filter(({ length }) => length >= SHORTEST_MASKED)) {
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const spelling of [secret, inJson, inJson.replaceAll('/', '\\/')]) {
      masked = masked.replaceAll(spelling, '[secret]');
    }
  }
  return masked;
}

/** Counts what comes out of decompression, and fails as soon as that passes the limit. */
export function withinLimit(host: string): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LIMITS.payloadBytes)
        throw payloadTooLarge(`The reply of ${host}`, 'Ask for less at a time.');
      controller.enqueue(chunk);
    },
  });
}

function decoderFor(contentType: string) {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1]);
  } catch {
    return new TextDecoder();
  }
}

/** An HTTP reply that has been read to its end. */
export class Reply {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  /** Where the reply came from, after any redirects. */
  readonly url: URL;

  constructor(
    response: Response,
    readonly bytes: Buffer,
    private readonly secrets: readonly string[],
  ) {
    this.status = response.status;
    this.ok = response.ok;
    this.headers = response.headers;
    this.url = new URL(response.url);
  }

  text(): string {
    return withoutSecrets(decoderFor(this.contentType).decode(this.bytes), this.secrets);
  }

  /** JSON where it is that, null where it is empty, otherwise text, or `{mediaType, size, base64}` for a file. */
  body(): Json {
    if (this.bytes.length === 0) return null;
    const mediaType = this.contentType.replace(/;.*/, '').trim().toLowerCase();
    if (!TEXT_TYPE.test(mediaType) || mediaType.includes('openxmlformats')) {
      return { mediaType, size: this.bytes.length, base64: this.bytes.toString('base64') };
    }
    const text = this.text();
    if (!mediaType.includes('json') && !/^\s*[{[]/.test(text)) return text;
    try {
      return JSON.parse(text);
    } catch {
      // The request did its work, so a reply that is not what it claims to be is no failure.
      return text;
    }
  }

  /** The headers as they may be recorded. A cookie is a credential, so it is left out. */
  recordedHeaders(): JsonObject {
    const kept = [...this.headers].filter(([name]) => name !== 'set-cookie');
    return Object.fromEntries(kept.map(([name, value]) => [name, withoutSecrets(value, this.secrets)]));
  }

  private get contentType(): string {
    return this.headers.get('content-type') ?? '';
  }
}
