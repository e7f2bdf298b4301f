import { SheafError } from '../core/errors.js';

function markedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return undefined;
}

/** Only an encoding that the file states is used. A guess would turn a wrong letter into a wrong key, silently. */
export function decodeText(bytes: Uint8Array, declared = 'utf-8'): string {
  const encoding = markedEncoding(bytes) ?? declared;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    const fix = 'Save it as UTF-8 (in Excel: Save As, "CSV UTF-8") and send it again.';
    throw new SheafError(
      'document_encoding',
      `The file is not valid ${encoding.toUpperCase()} text. ${fix}`,
      {
        cause,
      },
    );
  }
}

export function decodeXml(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)["']/.exec(start)?.[1];
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says. .NET writes such files.
  return decodeText(bytes, declared?.toLowerCase().startsWith('utf-16') ? undefined : declared);
}

/** For telling a file's type from its first bytes, which may end in the middle of a character. */
export function decodeStart(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}
