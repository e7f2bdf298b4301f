import { dateOrderOf } from '../../../../src/core/dates.js';
import type { Json } from '../../../../src/core/json.js';
import { decimalMarkOf } from '../../../../src/core/numbers.js';
import { around, type Box, type Pick, phraseOf, type Word } from '../../viewer/geometry.js';
import { type Hints, type Kind, readAs, valueOfText } from './values.js';

/** As in "Monday, the 3rd of March 2026". */
const MOST_WORDS = 6;

const joined = (words: Word[]) => words.map(({ text }) => text).join(' ');
const bare = (words: Word[]) => joined(words).replace(/^\p{L}+:|[.,;:*]+$/gu, '');

function* runsOf(words: Word[]): Generator<Word[]> {
  for (let length = Math.min(words.length, MOST_WORDS); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) yield words.slice(start, start + length);
  }
}

/** A click on one word of a date or an amount means all of it, and a drag may take its label along. */
function wordsMeant(kind: Kind, { page, words }: Pick): Word[] | undefined {
  const reads = (run: Word[]) => readAs(kind, bare(run)).kind !== 'invalid';
  const [clicked] = words;
  if (clicked && words.length === 1) {
    return [...runsOf(phraseOf(page.words, clicked))].find((run) => run.includes(clicked) && reads(run));
  }
  const figures = words.filter(({ text }) => /\d/.test(text));
  return [...runsOf(words)].find((run) => figures.every((word) => run.includes(word)) && reads(run));
}

/** The rest of the page settles `1,234` and `03/04/2026` where it can. */
function hintsOf({ page }: Pick): Hints {
  if (page.grid) return { decimalMark: '.' };
  const texts = page.words.map(({ text }) => text);
  return { decimalMark: decimalMarkOf(texts), order: dateOrderOf(texts) };
}

export function readPick(kind: Kind, pick: Pick, current: Json): { value: Json; box: Box } {
  const meant = kind === 'text' ? undefined : wordsMeant(kind, pick);
  const box = around((meant ?? pick.words).map((word) => word.box));
  if (meant) return { value: valueOfText(kind, bare(meant), hintsOf(pick)), box };
  const kept = kind === 'text' && pick.adds && current !== null ? `${current} ` : '';
  return { value: kept + joined(pick.words), box };
}
