import type { Box, Page } from '../model.js';
import { heightOf, median, middleX, middleY } from './geometry.js';

const STEEPEST = 0.024;
const STEPS = 8;
/** A tilt must line the words up this much better than none, or it is chance. */
const CLEAR_GAIN = 1.08;

/**
 * The height at which a box would stand on a flat page. A photograph's lines fan out, so that no turn of the picture
 * levels them all, and the two ends of a row may be half a line apart.
 */
export function levelOn(page: Page): (box: Box) => number {
  if (page.source !== 'ocr') return middleY;
  const boxes = page.words.map((word) => word.box);
  const slopes = Array.from({ length: 2 * STEPS + 1 }, (_, step) => ((step - STEPS) * STEEPEST) / STEPS);
  const band = median(boxes.map(heightOf)) / 3;
  let best = { level: middleY, score: CLEAR_GAIN * sharpness(boxes.map(middleY), band) };
  for (const top of slopes) {
    for (const bottom of slopes) {
      const slopeAt = (y: number) => top + ((bottom - top) * y) / page.height;
      const level = (box: Box) => middleY(box) - slopeAt(middleY(box)) * (middleX(box) - page.width / 2);
      const score = sharpness(boxes.map(level), band);
      if (score > best.score) best = { level, score };
    }
  }
  return best.level;
}

/** How many pairs of heights lie within a band of each other, the closer pairs counting for more. */
function sharpness(heights: number[], band: number): number {
  const sorted = Float64Array.from(heights).sort();
  let score = 0;
  for (let at = 0; at < sorted.length; at++) {
    for (let next = at + 1; next < sorted.length; next++) {
      const closeness = 1 - ((sorted[next] as number) - (sorted[at] as number)) / band;
      if (!(closeness > 0)) break;
      score += closeness;
    }
  }
  return score;
}
