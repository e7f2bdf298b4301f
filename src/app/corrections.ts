import { isObject } from '../core/json.js';
import { type Correction, correctedData } from '../extraction/memory/correction.js';
import type { Extraction } from '../extraction/request.js';
import type { JoinedReview } from '../reviews/review-rows.js';
import type { ReviewTask, Verdict } from '../reviews/task.js';
import { joinedDocument } from '../runs/history.js';

/** What an approval changed in the data of the Extract step before it. A mock of that step has read no pages. */
export function correctionOf(
  review: JoinedReview,
  task: ReviewTask,
  verdict: Verdict,
): Correction | undefined {
  const document = joinedDocument(review);
  if (!document || !task.extraction || !isObject(task.extraction.data)) return undefined;
  const { data, metadata } = task.extraction;
  const { source, fields, reading, schema, pages } = metadata;
  const corrected = correctedData(data, task.data, verdict.data);
  if (!corrected || typeof reading !== 'string' || typeof schema !== 'string') return undefined;
  return {
    reviewId: review.id,
    by: verdict.by,
    at: verdict.at,
    document: { sha256: document.sha256, type: document.type },
    reading,
    pages: Array.isArray(pages) ? pages.map(Number) : null,
    schemaName: schema,
    before: { data, fields, source } as Extraction,
    corrected,
  };
}
