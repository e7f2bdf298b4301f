import type { Phrase, Span } from '../../documents/layout/model.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';

export interface Domain {
  host: string;
  /** The part that its owner chose: `acme` in `help.acme.co.uk`. */
  stem: Span;
  /** It is in a person's mail address, which is as often the customer's as the issuer's. */
  isPersonal: boolean;
}

const DOMAIN =
  /(?:@ ?|www\.|https?:\/\/(?:www\.)?)((?:[a-z\d-]+\.)+[a-z]{2,})|\b((?:[a-z\d-]{3,}\.)+(?:com|net|io|org|app|dev|eu|de|nl|fr|ch|co\.[a-z]{2}))\b/gi;
const STEM = /[a-z\d-]+(?=(?:\.(?:com?|org|net|gov|ac))?\.[a-z]+$)/;
const SHARED_HOST =
  /^(?:gmail|googlemail|yahoo|hotmail|outlook|icloud|aol|gmx|web|t-online|example|facebook|instagram|twitter|linkedin|paypal)\./;
const MOST_LINES = 400;

/** The web and mail domains on the document, apart from those in the other party's address. */
export function domainsOf(text: DocumentText, others: ReadonlySet<Phrase>): Domain[] {
  return phrasesOutside(text, others)
    .flatMap((phrase) => [...phrase.text.matchAll(DOMAIN)].map((match) => domainAt(phrase, match)))
    .filter(({ host }) => !SHARED_HOST.test(host));
}

/** A small trader has no domain, and the name is before the @ of a shared host. */
export function mailboxesOf(text: DocumentText, others: ReadonlySet<Phrase>): string[] {
  return phrasesOutside(text, others).flatMap((phrase) => {
    const [, mailbox, host] = /(?<![\w.-])([\w.-]+)@(\S+)/.exec(phrase.text) ?? [];
    return mailbox && SHARED_HOST.test(host ?? '') ? keyOf(mailbox).replace(/\d+$/, '') : [];
  });
}

function phrasesOutside(text: DocumentText, others: ReadonlySet<Phrase>): Phrase[] {
  const lines = text.outerLines.slice(0, MOST_LINES);
  return lines.flatMap((line) => line.phrases).filter((phrase) => !others.has(phrase));
}

function domainAt(phrase: Phrase, match: RegExpExecArray): Domain {
  const { line } = phrase;
  const host = (match[1] ?? match[2] ?? '').toLowerCase();
  const stem = STEM.exec(host);
  const at = phrase.start + match.index;
  const start = at + match[0].length - host.length + (stem?.index ?? 0);
  const mailbox = { line, start: line.text.slice(0, at).search(/\S*$/), end: at };
  return {
    host,
    stem: { line, start, end: start + (stem?.[0] ?? host).length },
    isPersonal: match[0].startsWith('@') && !hasCue(mailbox, 'mailbox'),
  };
}

export function matchesDomain(key: string, { host }: Domain): boolean {
  const stems = host
    .split('.')
    .slice(0, -1)
    .map(keyOf)
    .filter((stem) => stem.length >= 3 && stem !== 'com');
  return stems.some(
    (stem) =>
      key.startsWith(stem) ||
      (key.length >= 4 && stem.includes(key) && (stem.startsWith(key) || key.length >= 6)) ||
      (stem.length >= 6 && key.includes(stem)),
  );
}
