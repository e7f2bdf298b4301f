import { XMLValidator } from 'fast-xml-parser';
import { SheafError } from '../../core/errors.js';
import { ENTITIES } from '../entities.js';
import { decodeXml } from '../text.js';

const SHOWN_CHARACTERS = 100_000;

/** One line per value, after its element's name, so that Parse and Classify have something to read. */
function outline(xml: string): string {
  const lines: string[] = [];
  for (const [, name, value = ''] of xml.matchAll(/<(?:[\w.-]+:)?([\w.-]+)(?:\s[^<>]*)?>([^<]+)(?=<\/)/g)) {
    const text = value
      .replace(/&(amp|lt|gt|quot|apos);/g, (_, entity: string) => ENTITIES[entity] ?? '')
      .trim();
    const isEmbeddedFile = /^\S{60,}(\s+\S{60,})+|^\S{500}/.test(text.slice(0, 1000));
    if (text !== '' && !isEmbeddedFile) lines.push(`${name}: ${text.replace(/\s+/g, ' ')}`);
  }
  return lines.join('\n').slice(0, SHOWN_CHARACTERS);
}

export function readXml(bytes: Uint8Array): { text: string; xml: string } {
  const xml = decodeXml(bytes).trimStart();
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) {
    const { line, msg } = verdict.err;
    const problem = `The XML file is damaged or truncated (line ${line}: ${msg.replace(/\s+/g, ' ').slice(0, 120)}).`;
    throw new SheafError('document_damaged', `${problem} Ask the sender for a new copy.`);
  }
  return { text: outline(xml), xml };
}
