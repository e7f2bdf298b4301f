import type { Box, Content, Word } from '../../../src/documents/model.js';
import { Random } from './random.js';

const MISREADINGS: Record<string, string> = {
  l: 'I',
  i: 'l',
  o: 'a',
  e: 'c',
  m: 'n',
  O: '0',
  '3': '8',
  '5': '6',
  '1': '7',
};
const MISREAD_SHARE = 0.03;

/** What OCR makes of a page, without its cost: a slight skew, boxes that wobble, and now and then a wrong character. */
export function withScanNoise(content: Content, seed: number): Content {
  const random = new Random(seed);
  const slope = (random.next() - 0.5) * 0.006;
  const noisy = ({ text, box }: Word): Word => {
    const drop = box[0] * slope + random.next() - 0.5;
    const moved = box.map((edge, side) => edge + (side % 2 ? drop : 0) + (random.next() - 0.5) * 0.8) as Box;
    const at = random.int(0, text.length - 1);
    const misread = random.chance(MISREAD_SHARE) ? MISREADINGS[text.charAt(at)] : undefined;
    const read = misread ? text.slice(0, at) + misread + text.slice(at + 1) : text;
    return { text: read, box: moved, confidence: 0.85 + 0.15 * random.next() };
  };
  return {
    ...content,
    pages: content.pages.map((page) => ({ ...page, source: 'ocr', words: page.words.map(noisy) })),
  };
}
