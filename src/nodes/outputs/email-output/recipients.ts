import { oneLine } from '../../../connections/mail.js';
import { SheafError } from '../../../core/errors.js';
import { memoize } from '../../../core/memo.js';
import { shown } from '../../../expressions/problems.js';
import type { Scope } from '../../../expressions/scope.js';
import { compileTemplate, identityText, type Part, type Template } from '../../../expressions/template.js';

const ADDRESS = /^[^\s\p{Control}@<>()[\],;:"\\]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u;
/** One recipient of a list. A comma in a quoted name does not end it. */
const ENTRY = /(?:"[^"]*"|[^,;])+/g;
/** Stands where a token does while the template's own text is taken apart. */
const MARK = /\uf8ff(\d+)\uf8ff/g;

const compiled = memoize(compileTemplate);

export function isEmailAddress(text: string): boolean {
  return text.length <= 254 && ADDRESS.test(text);
}

function entriesOf(text: string): string[] {
  return (text.match(ENTRY) ?? []).map((entry) => entry.trim()).filter(Boolean);
}

/** Takes `address` or `Name <address>`. `fill` puts the values in afterwards, so a name cannot add an address. */
function mailbox(entry: string, field: string, fill = (text: string) => text): string {
  const opening = entry.endsWith('>') ? entry.lastIndexOf('<') : -1;
  const address = fill(opening < 0 ? entry : entry.slice(opening + 1, -1)).trim();
  if (!isEmailAddress(address)) {
    const message = `The field "${field}" needs e-mail addresses, but ${shown(address)} is not one.`;
    throw new SheafError('invalid_recipient', message);
  }
  const name = oneLine(fill(entry.slice(0, Math.max(opening, 0))).replace(/["\\]/g, ''));
  return name ? `"${name}" <${address}>` : address;
}

function recipientsIn(parts: Part[], field: string): string[] {
  const marked = parts.map((part, at) => ('literal' in part ? part.literal : `\uf8ff${at}\uf8ff`)).join('');
  const tokenAt = (at: string) => parts[Number(at)] as Extract<Part, { token: string }>;
  const fill = (text: string) =>
    text.replace(MARK, (_, at) => identityText(tokenAt(at).value, tokenAt(at).token, field));
  return entriesOf(marked).flatMap((entry) => {
    const [first] = entry.matchAll(MARK);
    if (first?.[0] !== entry) return mailbox(entry, field, fill);
    // A token that stands alone may give several recipients, as a list or in one text.
    const { value, token } = tokenAt(first[1] as string);
    const texts = (Array.isArray(value) ? value : [value]).map((item) => identityText(item, token, field));
    return texts.flatMap(entriesOf).map((given) => mailbox(given, field));
  });
}

export function renderRecipients(template: Template | undefined, scope: Scope, field: string): string[] {
  const sources = [template?.source ?? []].flat();
  return [
    ...new Set(sources.flatMap((source) => recipientsIn(compiled(String(source)).parts(scope), field))),
  ];
}
