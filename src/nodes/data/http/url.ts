import { SheafError } from '../../../core/errors.js';
import type { JsonObject } from '../../../core/json.js';
import type { Scope } from '../../../expressions/scope.js';
import { identityText, type Part, type Template, textOf } from '../../../expressions/template.js';
import { webUrl } from '../../../net/redirects.js';

const DOT_SEGMENT = /[/\\](\.|%2e){1,2}([/\\]|$)/i;

export function percentEncoded(text: string): string {
  // The detour through bytes mends half of a surrogate pair, which would throw.
  return encodeURIComponent(Buffer.from(text).toString());
}

/** A list repeats its name. An empty value is still sent, since leaving out a filter would widen a search. */
export function formEncoded(fields: JsonObject): string {
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    [value].flat().map((item) => `${percentEncoded(name)}=${percentEncoded(textOf(item))}`),
  );
  return pairs.join('&');
}

function written(part: Part, before: string): string {
  if ('literal' in part) return part.literal;
  const inQuery = /[?#]/.test(before);
  const text = inQuery ? textOf(part.value) : identityText(part.value, part.token, 'url');
  const begins = before.trim() === '';
  return begins || part.lastFilter === 'urlencode' ? text : percentEncoded(text);
}

/** A URL with no scheme is taken to lie below `base`, if there is one. */
export function renderUrl(template: Template, scope: Scope, query: JsonObject, base?: URL): string {
  const text = template
    .parts(scope)
    .reduce((before, part) => before + written(part, before), '')
    .trim();
  // No escaping helps here: %2E%2E climbs as well.
  if (DOT_SEGMENT.test(text.replace(/[?#].*/s, ''))) {
    const message =
      'The field "url" has "." or ".." as a part of its path, which would lead to another address.';
    throw new SheafError('invalid_url', message);
  }
  const isRelative = base !== undefined && !/^[a-z][a-z\d+.-]*:/i.test(text);
  const folder = base && `${base.origin}${base.pathname.replace(/\/$/, '')}`;
  const url = webUrl(isRelative ? `${folder}/${text.replace(/^\//, '')}` : text);
  url.search = [url.search.slice(1), formEncoded(query)].filter(Boolean).join('&');
  return url.href;
}
