import type { Span } from '../../documents/layout/model.js';
import { overlaps } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { slotsOf } from '../text/labels.js';
import {
  CURRENCY,
  CURRENCY_CODES,
  CURRENCY_NAMES,
  CURRENCY_SIGNS,
  DOLLAR_COUNTRIES,
  SHARED_SIGNS,
} from '../vocabulary/currencies.js';
import { scanDoubt } from './candidates.js';

interface Mention extends Span {
  sign: string;
  weight: number;
}

const MENTION = new RegExp(
  String.raw`(?<!\p{L})(?:${CURRENCY}|(?:U\.?S\.?|Canadian|Australian|New Zealand|Singapore|Hong Kong) [Dd]ollars?|Rupees)(?!\p{L})|\p{Sc}`,
  'gu',
);
/** These are also ordinary words or abbreviations, and count only beside an amount. */
const ONLY_BY_AMOUNT = /^(?:Fr|Ft|TL|Rp|lei|kr|TRY|MAD|COP|PHP|RON|SAR|BHD|RUB|Euro|EURO)$/;
/** `TL-5` is a product's code, and `RM 500` or `R100.50` may be one. */
const REST_OF_CODE = /^[-_]\d+(?![\d.,])/;
const BARE_NUMBER = /^ ?\d+(?![\d.,'/]| \d{3})/;
const FAINT = 0.3;

export function readCurrency(text: DocumentText, total: Finding | undefined): Finding<string> | undefined {
  const mentions = mentionsIn(text, total);
  const shared = new Map(Object.keys(SHARED_SIGNS).map((sign) => [sign, meaningOf(sign, mentions, text)]));
  const weights = new Map<string, Mention[]>();
  for (const mention of mentions) {
    const code = codeOf(mention.sign) ?? shared.get(mention.sign)?.code;
    if (code) weights.set(code, [...(weights.get(code) ?? []), mention]);
  }
  const weightOf = (group: Mention[] = []) => group.reduce((sum, mention) => sum + mention.weight, 0);
  const [first, second] = [...weights].sort((a, b) => weightOf(b[1]) - weightOf(a[1]));
  if (!first) return undefined;
  const [code, group] = first;
  const best = group.reduce((a, b) => (b.weight > a.weight ? b : a));
  const finding = new Finding(code, [best], scanDoubt(group));
  if (second && weightOf(second[1]) > weightOf(group) / 4)
    return finding.doubted(`The document also has amounts in ${second[0]}.`);
  const isNamed = group.some(({ sign }) => codeOf(sign) ?? shared.get(sign)?.isClear);
  if (!isNamed) return finding.doubted(`"${best.sign}" stands for several currencies.`);
  return finding.doubted(weightOf(group) < 1 ? 'The currency stands beside no amount.' : undefined);
}

function codeOf(sign: string): string | undefined {
  if (CURRENCY_CODES.includes(sign)) return sign;
  return CURRENCY_SIGNS[sign] ?? CURRENCY_NAMES[sign.toLowerCase().replace(/\.|s$/g, '')];
}

function mentionsIn(text: DocumentText, found: Finding | undefined): Mention[] {
  const total = found?.spans[0];
  const declared = text.labelled('currency').flatMap((label) => slotsOf(label));
  const lines = new Set([...text.outerLines.slice(0, 400), ...(total ? [total.line] : [])]);
  return [...lines].flatMap((line) =>
    [...line.text.matchAll(MENTION)].flatMap(({ 0: sign, index: start }) => {
      const end = start + sign.length;
      const byAmount = text
        .on(line)
        .numbers.some((n) => n.isMoney && n.start <= end + 1 && n.end >= start - 1);
      const mention = { line, start, end, sign };
      if ((!byAmount && ONLY_BY_AMOUNT.test(sign)) || beginsCode(mention, total)) return [];
      const isDeclared = declared.some((slot) => slot.line === line && slot.start === start);
      const isSureTotal = line === total?.line && found?.doubt === undefined;
      const isFaint = mayBeginCode(mention) && !isDeclared && !isSureTotal;
      return { ...mention, weight: isFaint ? FAINT : weightAt(mention, total, isDeclared) };
    }),
  );
}

type Sign = Omit<Mention, 'weight'>;

const afterLetters = ({ sign, line, end }: Sign) => (/\p{L}$/u.test(sign) ? line.text.slice(end) : '');

function beginsCode(mention: Sign, total: Span | undefined): boolean {
  const isOfTotal = total !== undefined && overlaps(mention, total) && CURRENCY_CODES.includes(mention.sign);
  return !isOfTotal && REST_OF_CODE.test(afterLetters(mention));
}

const mayBeginCode = (mention: Sign) =>
  BARE_NUMBER.test(afterLetters(mention)) || /^\p{L}$/u.test(mention.sign);

function weightAt(mention: Span, total: Span | undefined, isDeclared: boolean): number {
  if (total && overlaps(mention, total)) return 20;
  if (isDeclared || mention.line === total?.line) return 10;
  return mention.line.text.split(' ').length > 14 ? FAINT : 1;
}

function meaningOf(sign: string, mentions: Mention[], text: DocumentText) {
  const options = SHARED_SIGNS[sign];
  if (!options || !mentions.some((mention) => mention.sign === sign)) return undefined;
  const named = options.find(([code]) => mentions.some((mention) => codeOf(mention.sign) === code));
  if (named) return { code: named[0], isClear: true };
  const all = text.outerLines.map((line) => line.text).join('\n');
  const suggested = options.filter(([, clue]) => clue.test(all)).map(([code]) => code);
  const usual = options.at(-1)?.[0] as string;
  const code = suggested.includes(usual) ? usual : (suggested[0] ?? usual);
  return { code, isClear: suggested.length === 1 && code === usual && !DOLLAR_COUNTRIES.test(all) };
}

export const namesOneCurrency = (sign: string): boolean => codeOf(sign) !== undefined;
