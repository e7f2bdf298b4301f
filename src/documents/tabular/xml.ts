import { isObject, type Json } from '../../core/json.js';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };
/** XML 1.0 has no way to write these, not even as references. */
const UNWRITABLE = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function elementName(key: string): string {
  const name = key.replace(/[^\w.\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0388-\u1fff\u3041-\ud7ff]/g, '_');
  return /^[^\d.-]/.test(name) ? name : `_${name}`;
}

function children(value: Json): [string, Json][] | undefined {
  if (Array.isArray(value)) return value.map((item) => ['item', item]);
  if (!isObject(value)) return undefined;
  return Object.entries(value).flatMap(([key, child]): [string, Json][] =>
    Array.isArray(child) ? child.map((item) => [key, item]) : [[key, child]],
  );
}

function element(key: string, value: Json, indent: string): string {
  const name = elementName(key);
  if (value === null) return `${indent}<${name}/>\n`;
  const inner = children(value)?.map(([childKey, child]) => element(childKey, child, `${indent}  `));
  if (inner) return `${indent}<${name}>\n${inner.join('')}${indent}</${name}>\n`;
  const text = String(value).replace(UNWRITABLE, '\ufffd');
  return `${indent}<${name}>${text.replace(/[&<>\r]/g, (mark) => ESCAPES[mark] ?? mark)}</${name}>\n`;
}

/** Keys only ever become element names, so no data can turn into an attribute, a comment or markup. */
export function xmlText(data: Json, root: string): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element(root, data, '')}`;
}
