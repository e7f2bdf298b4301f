import { allOf, attributeOf, childrenOf, propertyOf, type XmlNode } from './docx-xml.js';

const DEEPEST_LEVEL = 8;
const ROMAN_TENS = ['', 'x', 'xx', 'xxx'];
const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

/** Word saves no bullet or number with a paragraph, only the list that it is in. This writes them into the text. */
export function markListItems(body: XmlNode[], numbering: XmlNode[]): void {
  const lists = levelsByList(childrenOf(numbering, 'numbering'));
  const counts = new Map<string, number[]>();
  for (const paragraph of allOf(body, 'p')) {
    const item = childrenOf(childrenOf(paragraph, 'pPr'), 'numPr');
    const id = propertyOf(item, 'numId') ?? '';
    const depth = Number(propertyOf(item, 'ilvl') ?? 0);
    const levels = lists.get(id);
    if (!levels?.[depth]) continue;
    const before = counts.get(id) ?? [];
    const numbers = levels.slice(0, depth + 1).map((level, at) => {
      const count = before[at];
      if (count === undefined) return Number(propertyOf(level, 'start')) || 1;
      return at === depth ? count + 1 : count;
    });
    counts.set(id, numbers);
    paragraph.unshift({ t: [{ '#text': `${markOf(levels, numbers)} ` }] });
  }
}

function levelsByList(nodes: XmlNode[]): Map<string | undefined, XmlNode[][]> {
  const kinds = new Map(
    nodes
      .filter((node) => 'abstractNum' in node)
      .map((node) => [attributeOf(node, 'abstractNumId'), allOf(childrenOf([node], 'abstractNum'), 'lvl')]),
  );
  return new Map(
    nodes
      .filter((node) => 'num' in node)
      .map((node) => {
        const levels = kinds.get(propertyOf(childrenOf([node], 'num'), 'abstractNumId')) ?? [];
        return [attributeOf(node, 'numId'), levels.slice(0, DEEPEST_LEVEL + 1)];
      }),
  );
}

function markOf(levels: XmlNode[][], numbers: number[]): string {
  const own = levels[numbers.length - 1] ?? [];
  if (propertyOf(own, 'numFmt') === 'bullet') return '•';
  const pattern = (propertyOf(own, 'lvlText') ?? '').replaceAll('<', '&lt;');
  return pattern.replace(/%(\d)/g, (_, place) =>
    numeral(numbers[place - 1] ?? 1, propertyOf(levels[place - 1] ?? [], 'numFmt') ?? ''),
  );
}

function numeral(count: number, format: string): string {
  if (format === 'none') return '';
  let text = String(count);
  if (format.endsWith('Letter') && count >= 1 && count <= 26) text = String.fromCharCode(96 + count);
  if (format.endsWith('Roman') && count >= 1 && count < 40)
    text = `${ROMAN_TENS[Math.floor(count / 10)]}${ROMAN_UNITS[count % 10]}`;
  return format.startsWith('upper') ? text.toUpperCase() : text;
}
