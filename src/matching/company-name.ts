import { wordsOf } from './words.js';

/** Each entry is one legal form in all its spellings, without spaces or punctuation. */
const SPELLINGS = `
  ltd limited, inc incorporated, corp corporation, co company cie compagnie, llc limitedliabilitycompany,
  llp limitedliabilitypartnership, lp, plc publiclimitedcompany, pbc, pty proprietary, pvt pte private,
  sdnbhd sendirianberhad sb, bhd berhad, plt,
  gmbh mbh gesmbh gesellschaftmitbeschrankterhaftung, ggmbh, ag aktiengesellschaft, kg kommanditgesellschaft, kgaa,
  ohg, gbr, ug ughaftungsbeschrankt, ek ekfm, ev, eg, se,
  sa societeanonyme sociedadanonima, sarl, sas, sasu, eurl, snc, sprl, sl sociedadlimitada, slu, sau, sadecv,
  bv beslotenvennootschap, nv naamlozevennootschap, bvba, vof, srl, spa, lda ltda limitada, eireli,
  ab aktiebolag, as, asa, aps, oy, oyj, ou, uab, spzoo, sro, doo, kft, zrt, kk, fze, fzco`;

const FORMS = new Map(
  SPELLINGS.split(',').flatMap((entry) => {
    const spellings = entry.trim().split(/\s+/);
    return spellings.map((spelling) => [spelling, spellings[0] as string]);
  }),
);
const MAY_COME_FIRST = new Set(['sarl', 'sas', 'sasu', 'eurl', 'uab']);
/** "&" is dropped with the punctuation, so the words for it go too. */
const FILLERS = new Set(['the', 'and', 'und', 'et']);
const MOST_FORM_WORDS = 6;
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

export interface CompanyName {
  /** Without the legal form. */
  words: string[];
  letters: string;
  /** Empty if the name gives none. */
  form: string;
}

/** A name with an umlaut has two readings, since Müller is typed both Muller and Mueller. */
export function readingsOf(name: string): CompanyName[] {
  const lower = name.normalize().toLowerCase();
  const spelledOut = lower.replace(/[äöüøå]/g, (letter) => SPELLED_OUT[letter] ?? letter);
  return [...new Set([lower, spelledOut])].map(takeApart).filter(({ letters }) => letters !== '');
}

function takeApart(name: string): CompanyName {
  const words = wordsOf(name).filter((word) => !FILLERS.has(word));
  const forms: string[] = [];
  for (let form = takeForm(words); form; form = takeForm(words)) forms.unshift(form);
  if (words.length > 1 && MAY_COME_FIRST.has(words[0] as string)) forms.push(words.shift() as string);
  // "Co., Ltd." is a Ltd.
  const telling = forms.length > 1 ? forms.filter((form) => form !== 'co') : forms;
  return { words, letters: words.join(''), form: telling.join(' ') };
}

/** Takes the longest legal form off the end, and leaves at least a word. Dots make S.A.R.L. four words. */
function takeForm(words: string[]): string | undefined {
  for (let count = Math.min(MOST_FORM_WORDS, words.length - 1); count > 0; count--) {
    const form = FORMS.get(words.slice(-count).join(''));
    if (!form) continue;
    words.length -= count;
    return form;
  }
  return undefined;
}
