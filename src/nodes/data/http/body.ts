import { isObject, type Json } from '../../../core/json.js';
import type { Scope } from '../../../expressions/scope.js';
import { type Part, type Template, textOf } from '../../../expressions/template.js';
import { formEncoded, percentEncoded } from './url.js';

export interface Body {
  text: string;
  mediaType: string;
}

const JSON_TYPE = 'application/json';
const LOOKS_LIKE_JSON = /^\s*(\{\s*"|\[\s*[{"])/;
const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** For the text and the attributes of HTML and XML. */
export function markupEscaped(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark);
}

/** A token gives part of a string where it stands between quotes, and otherwise exactly one value. */
function jsonText(parts: Part[]): string {
  let inString = false;
  const pieces = parts.map((part) => {
    if ('literal' in part) {
      for (const [mark] of part.literal.matchAll(/\\.|"/gs)) if (mark === '"') inString = !inString;
      return part.literal;
    }
    const { value = null } = part;
    if (inString) return JSON.stringify(textOf(value)).slice(1, -1);
    return typeof value === 'string' && part.lastFilter === 'json' ? value : JSON.stringify(value);
  });
  return pieces.join('');
}

function formText(parts: Part[]): string {
  const pieces = parts.map((part) => {
    if ('literal' in part) return part.literal;
    return part.lastFilter === 'urlencode' ? textOf(part.value) : percentEncoded(textOf(part.value));
  });
  return pieces.join('');
}

/** A body that is written out as text, with values in it. They are escaped as its type requires. */
function writtenBody(template: Template, parts: Part[], scope: Scope, declared: string | undefined): Body {
  const mediaType = declared ?? (LOOKS_LIKE_JSON.test(String(template.source)) ? JSON_TYPE : undefined);
  if (mediaType === undefined) return bodyOf(template.renderText(scope));
  if (/json/i.test(mediaType)) return { text: jsonText(parts), mediaType };
  if (/urlencoded/i.test(mediaType)) return { text: formText(parts), mediaType };
  return {
    text: template.renderText(scope, /xml|html/i.test(mediaType) ? markupEscaped : undefined),
    mediaType,
  };
}

/** Text goes as it is. Other data goes as JSON, or as a form if that is the type declared. */
export function bodyOf(value: Json, declared?: string): Body {
  if (typeof value === 'string') return { text: value, mediaType: declared ?? 'text/plain; charset=utf-8' };
  const mediaType = declared ?? JSON_TYPE;
  const asForm = isObject(value) && /urlencoded/i.test(mediaType);
  return { text: asForm ? formEncoded(value) : JSON.stringify(value), mediaType };
}

export function renderBody(template: Template, scope: Scope, declared: string | undefined): Body {
  const parts = typeof template.source === 'string' ? template.parts(scope) : [];
  const isWrittenOut = parts.some((part) => 'literal' in part && part.literal.trim() !== '');
  return isWrittenOut
    ? writtenBody(template, parts, scope, declared)
    : bodyOf(template.render(scope), declared);
}
