import { boxAround } from './geometry.js';
import type { Line, Phrase, PlacedWord } from './model.js';
import { isGutter, RIGHT_TO_LEFT } from './phrases.js';
import { isRunning } from './prose.js';

/** The line with its phrases cut at each gap that is wider than a letter, as the cells of a tight table are. */
export function cutAtGutters(line: Line): Line {
  const groups = line.phrases.map(wordsBetweenGutters);
  if (groups.every((group) => group.length === 1) || RIGHT_TO_LEFT.test(line.text) || isRunning(line))
    return line;
  const cut: Line = { ...line };
  cut.phrases = line.phrases.flatMap((phrase, at) =>
    (groups[at] ?? []).map((words): Phrase => {
      const text = words.map((word) => word.text).join(' ');
      const { start } = words[0] as PlacedWord;
      return { ...phrase, line: cut, text, words, start, end: start + text.length, box: boxAround(words) };
    }),
  );
  cut.text = cut.phrases.map((phrase) => phrase.text).join('\t');
  return cut;
}

function wordsBetweenGutters(phrase: Phrase): PlacedWord[][] {
  const groups: PlacedWord[][] = [];
  for (const [at, word] of phrase.words.entries()) {
    const before = phrase.words[at - 1];
    if (before && !isGutter(before, word, phrase)) groups.at(-1)?.push(word);
    else groups.push([word]);
  }
  return groups;
}
