import { type PointerEvent, useState } from 'react';
import type { DocumentPage } from '../../../src/api/documents.js';
import { around, type Pick, type Point, placed, wordAt, wordsIn } from './geometry.js';
import classes from './Viewer.module.css';

/** A hand that moves less than this share of the page's width meant to click. */
const TREMOR = 0.005;

/** Lies over a page, and tells which words were clicked or dragged over. */
export function WordLayer({ page, onPick }: { page: DocumentPage; onPick: (pick: Pick) => void }) {
  const [start, setStart] = useState<Point>();
  const [pointer, setPointer] = useState<Point>();

  function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [((clientX - left) / width) * page.width, ((clientY - top) / height) * page.height];
  }

  function areaTo(end: Point) {
    if (!start || Math.hypot(end[0] - start[0], end[1] - start[1]) < page.width * TREMOR) return undefined;
    return around([start, end].map(([x, y]) => [x, y, x, y]));
  }

  function wordsTo(end: Point) {
    const area = areaTo(end);
    const word = wordAt(page.words, end);
    if (area) return wordsIn(page.words, area);
    return word ? [word] : [];
  }

  function begin(event: PointerEvent) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setStart(pointOf(event));
  }

  function finish(event: PointerEvent) {
    const words = start ? wordsTo(pointOf(event)) : [];
    setStart(undefined);
    if (words.length > 0) onPick({ page, words, adds: event.shiftKey });
  }

  const area = pointer && areaTo(pointer);
  const words = pointer ? wordsTo(pointer) : [];
  return (
    <div
      aria-hidden
      className={classes.words}
      data-words={words.length}
      // The field that is being filled keeps the focus.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={begin}
      onPointerMove={(event) => setPointer(pointOf(event))}
      onPointerUp={finish}
      onPointerCancel={() => setStart(undefined)}
      onPointerLeave={() => setPointer(undefined)}
    >
      {words.map(({ box }) => (
        <span key={box.join()} className={classes.word} style={placed(box, page)} />
      ))}
      {area && <span className={classes.area} style={placed(area, page)} />}
    </div>
  );
}
