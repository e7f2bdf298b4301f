import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Tesseract from 'tesseract.js';
import type { Box } from '../model.js';
import { dataNameOf, type Language } from './languages.js';
import { type Raster, resized } from './raster.js';
import type { Reading } from './words.js';

/** The height of a line, in pixels, at which Tesseract reads best. */
const BEST_HEIGHT = 36;
const MOST_PIXELS = 9_000_000;
/** The borders of a table's cell, read as letters. */
const RULES = /^[|_]+|[|_]+$/g;

let current: { language: Language; worker: Tesseract.Worker } | undefined;

async function workerFor(language: Language): Promise<Tesseract.Worker> {
  if (current?.language === language) return current.worker;
  await current?.worker.terminate();
  const name = dataNameOf(language);
  const folder = dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${name}/package.json`));
  const worker = await Tesseract.createWorker(name, Tesseract.OEM.LSTM_ONLY, {
    // Without a path it would download the data, and without a handler an error would end the process.
    langPath: join(folder, '4.0.0_best_int'),
    cacheMethod: 'none',
    errorHandler: () => {},
  });
  // Its own layout analysis takes a column of quantities for noise.
  await worker.setParameters({ tessedit_pageseg_mode: Tesseract.PSM.SINGLE_BLOCK, user_defined_dpi: '300' });
  current = { language, worker };
  return worker;
}

export async function readWithTesseract(
  raster: Raster,
  lineHeight: number,
  language: Language,
): Promise<Reading[]> {
  const scale = Math.min(BEST_HEIGHT / lineHeight, Math.sqrt(MOST_PIXELS / (raster.width * raster.height)));
  const { data, width, height } = await resized(raster, raster.width * scale, raster.height * scale);
  const greymap = Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]);
  const worker = await workerFor(language);
  const { blocks } = (await worker.recognize(greymap, {}, { blocks: true, text: false })).data;
  const lines = (blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  return lines.flatMap(({ words, baseline }) =>
    words.map(({ text, confidence, bbox }): Reading => {
      // A word's own box often takes in a rule or the next line. The baseline then says which part is the word.
      const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0 || 1);
      const [top, bottom] = [bbox.y0 / scale, bbox.y1 / scale];
      const onBaseline = (baseline.y0 + slope * (bbox.x0 - baseline.x0)) / scale;
      const foot = Math.min(Math.max(onBaseline, top + 0.6 * lineHeight), bottom);
      const box: Box = [bbox.x0 / scale, foot - 0.75 * lineHeight, bbox.x1 / scale, foot + 0.2 * lineHeight];
      return { text: text.replace(RULES, ''), confidence: confidence / 100, box };
    }),
  );
}
