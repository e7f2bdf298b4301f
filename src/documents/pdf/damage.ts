import { constants, inflateRawSync, inflateSync } from 'node:zlib';
import { MB } from '../../core/limits.js';

// PDFium reads a page's content as far as it can and reports nothing, so the compressed bytes are checked here.

const LONGEST_DICTIONARY = 200;
const BOUNDED = { maxOutputLength: 64 * MB };
/** Pictures, fonts and all else that is not a page's content say more about themselves. */
const CONTENT_DICTIONARY =
  /obj\s*<<(?:\s*\/Length\s+\d+(?:\s+\d+\s+R)?|\s*\/Filter[\s[]*\/FlateDecode[\s\]]*){2}\s*>>\s*$/;
const OPERANDS = /\bBI\b.*?\sEI\b|\((?:\\.|[^\\()]|\([^()]*\))*\)|<[\da-f\s]*>|\/[^\s/[\]<>(]*|%[^\r\n]*/gis;
const KEYWORD =
  /^(?:[bBfW]\*?|B[DM]C|[BE][TX]|[cdGghijJKklmMnqQsSvwy'"]|c[ms]|CS|D[oP]|EMC|gs|MP|r[egi]|RG|scn?|SCN?|sh|T[*cdDfjJLmrswz]|true|false|null)$/;

function* contentStreams(pdf: Buffer): Generator<{ object: number; data: Buffer }> {
  for (let at = pdf.indexOf('stream'); at >= 0; ) {
    const end = pdf.indexOf('endstream', at + 6);
    if (end < 0) return;
    const before = pdf.toString('latin1', Math.max(0, at - LONGEST_DICTIONARY), at);
    const dictionary = CONTENT_DICTIONARY.exec(before);
    const lineEnd = /^\r?\n?/.exec(pdf.toString('latin1', at + 6, at + 8))?.[0].length ?? 0;
    if (dictionary && before.includes('/FlateDecode', dictionary.index)) {
      const object = Number(/(\d+)\s+\d+\s*$/.exec(before.slice(0, dictionary.index))?.[1]);
      yield { object, data: pdf.subarray(at + 6 + lineEnd, end) };
    }
    at = pdf.indexOf('stream', end + 9);
  }
}

function isIntact(data: Buffer): boolean {
  try {
    inflateSync(data, BOUNDED);
    return true;
  } catch (error) {
    return error instanceof RangeError;
  }
}

/** What the stream holds if its checksum and its end are overlooked, or its own bytes if it cannot be unpacked. */
function salvaged(data: Buffer): Buffer {
  try {
    return inflateRawSync(data.subarray(2), { ...BOUNDED, finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return data;
  }
}

/** Careless writers leave a wrong checksum or none on good content. Only content that makes no sense is damaged. */
function isDamaged(data: Buffer): boolean {
  if (isIntact(data)) return false;
  const text = salvaged(data).toString('latin1');
  const words = text.replace(OPERANDS, ' ').match(/[^\s\d.+[\]<>-]+/g) ?? [];
  return words.some((word) => !KEYWORD.test(word));
}

const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** A quick look. What it finds may belong to no page. */
export function hasBrokenStream(bytes: Uint8Array): boolean {
  for (const { data } of contentStreams(bufferOf(bytes))) if (!isIntact(data)) return true;
  return false;
}

/** The first page whose content is damaged, in a copy by PDFium, which writes pages in one list and objects plainly. */
export function firstDamagedPage(copy: Uint8Array): number | undefined {
  const pdf = bufferOf(copy);
  const text = pdf.toString('latin1');
  const broken = new Set(
    // PDFium puts a line end of its own after the data.
    [...contentStreams(pdf)]
      .filter(({ data }) => isDamaged(data.subarray(0, -2)))
      .map(({ object }) => object),
  );
  if (broken.size === 0) return undefined;
  const starts = new Map(
    [...text.matchAll(/\n(\d+) 0 obj\s/g)].map((found) => [Number(found[1]), found.index]),
  );
  const bodyOf = (object: number) => {
    const start = starts.get(object);
    return start === undefined ? '' : text.slice(start, text.indexOf('endobj', start));
  };
  // A page names its streams, or a list of them.
  const isBroken = (object: number) =>
    broken.has(object) ||
    referencesIn(bodyOf(object), /^\s\d+ 0 obj\s*\[[^\]]*/).some((part) => broken.has(part));
  const at = referencesIn(text, /\/Kids\s*\[[^\]]*\]\s*\/Type\s*\/Pages/).findIndex((page) =>
    referencesIn(bodyOf(page), /\/Contents\s*(?:\[[^\]]*|\d+ 0 R)/).some(isBroken),
  );
  return at < 0 ? undefined : at + 1;
}

function referencesIn(text: string, entry: RegExp): number[] {
  return (entry.exec(text)?.[0].match(/\d+(?= 0 R)/g) ?? []).map(Number);
}
