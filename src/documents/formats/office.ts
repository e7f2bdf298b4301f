import { unzipSync } from 'fflate';
import { SheafError } from '../../core/errors.js';
import { LIMITS, MB } from '../../core/limits.js';
import { damaged, overLimit } from '../errors.js';

/**
 * Unpacks the wanted parts of a DOCX or XLSX file, once its directory shows that the whole is within the limit.
 * A directory that lies gains nothing: each part is unpacked into a buffer of the size that it states.
 */
export function unpack(bytes: Uint8Array, kind: string, wanted: RegExp): Record<string, Uint8Array> {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total += originalSize;
    if (total <= LIMITS.unpackedBytes) return wanted.test(name);
    const actual = `The ${kind} unpacks to at least ${Math.ceil(total / MB)} MB`;
    throw overLimit(actual, `${LIMITS.unpackedBytes / MB} MB`, 'Send it in parts.');
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    throw cause instanceof SheafError ? cause : damaged(kind, cause);
  }
}
