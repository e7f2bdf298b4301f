import { ENTITIES } from '../entities.js';

/** A format's pieces: quoted text, an escaped character, or any other character. */
const PIECE = /"[^"]*"|\\.|./g;
/** Of a format with `0` for each digit and `a` for each letter: `0-0000`, but not `0 000`, `a 000` or `000 a`. */
const PADDED = /^(?:[a#][a#/_-]*)?0+(?:[/-]+0+)*(?:[/-]a+)?$/;
/** `a-0`, where `a0` may be an amount with its currency. */
const PREFIXED = /^a[a/_-]*[#/-]0+$/;
const FEWEST_PADDED_DIGITS = 3;
const NUMBER_CELL =
  /<((?:\w+:)?c)\b([^<>]*)(?<!\/)>((?:<(?:\w+:)?f\b[^<>]*>(?:[^<>]*<\/(?:\w+:)?f>)?)?<(?:\w+:)?v>)(\d{1,15})(?:\.0+)?</g;

/** Text that is printed as it is, and null for each digit. */
type Template = (string | null)[];

const attribute = (tag: string, name: string) => new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];

/** Undefined unless the format makes an identifier of a number, as `00000` and `"HF-"000000` do. */
function templateOf(format: string): Template | undefined {
  const pieces = format.match(PIECE) ?? [];
  if (!pieces.every((piece) => piece.length > 1 || /[0-]/.test(piece))) return undefined;
  const template = pieces.map((piece) => (piece === '0' ? null : piece.replace(/^\\|"/g, '')));
  const shape = template.map((text) => text?.replace(/[\p{L}\d]/gu, 'a') ?? '0').join('');
  const digits = template.filter((text) => text === null).length;
  return PREFIXED.test(shape) || (digits >= FEWEST_PADDED_DIGITS && PADDED.test(shape))
    ? template
    : undefined;
}

/** Digits fill the places from the right, and the first place takes all that are left. */
function filledIn(template: Template, value: string): string {
  const digits = [...value];
  const first = template.indexOf(null);
  const take = (at: number) => digits.splice(at === first ? 0 : -1).join('') || '0';
  return template.reduceRight<string>((rest, text, at) => (text ?? take(at)) + rest, '');
}

/** For each cell style, by its number. */
function templatesOf(styles: string): (Template | undefined)[] {
  const formats = new Map<string | undefined, Template | undefined>();
  const listOf = (name: string) =>
    new RegExp(`<(?:\\w+:)?${name}\\b.*?${name}>`, 's').exec(styles)?.[0] ?? '';
  for (const tag of listOf('numFmts').match(/<(?:\w+:)?numFmt\b[^<>]*>/g) ?? []) {
    const format = attribute(tag, 'formatCode')?.replace(/&(\w+);/g, (all, name) => ENTITIES[name] ?? all);
    formats.set(attribute(tag, 'numFmtId'), templateOf(format ?? ''));
  }
  const tags = listOf('cellXfs').match(/<(?:\w+:)?xf\b[^<>]*>/g) ?? [];
  return tags.map((tag) => formats.get(attribute(tag, 'numFmtId')));
}

/** The library gives no formats, so a whole number that is shown as an identifier is made text before it reads it. */
export function withIdentifiersAsText(parts: Record<string, Uint8Array>): Record<string, Uint8Array> {
  const templates = templatesOf(new TextDecoder().decode(parts['xl/styles.xml']));
  if (!templates.some(Boolean)) return parts;
  const asText = (cell: string, tag: string, attributes: string, opening: string, value: string) => {
    const template = templates[Number(attribute(attributes, 's') ?? 0)];
    if (!template || (attribute(attributes, 't') ?? 'n') !== 'n') return cell;
    return `<${tag}${attributes.replace(/\st="n"/, '')} t="str">${opening}${filledIn(template, value)}<`;
  };
  for (const [name, part] of Object.entries(parts)) {
    if (name.includes('worksheets/'))
      parts[name] = Buffer.from(new TextDecoder().decode(part).replace(NUMBER_CELL, asText));
  }
  return parts;
}
