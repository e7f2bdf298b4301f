import type {
  FieldEvidenceRecord,
  ReviewDecision,
  ReviewField,
  ReviewReason,
  ReviewRecord,
} from '../api/reviews.js';
import type { Json, JsonObject } from '../core/json.js';

/** All that a review needs, rendered when it opens. A stored format. */
export interface ReviewTask {
  data: Json;
  instructions: string | null;
  pages: number[] | null;
  related?: ReviewRecord['related'];
  reasons: ReviewReason[];
  approvers: string[] | null;
  /** Those who decided the reviews named in `notBy`. */
  excluded: string[];
  editable: string[] | null;
  fields: ReviewField[];
  notify: { connection: string; to: string[]; remindAfterSeconds: number | null } | null;
  /** The nearest Extract step: what it gave, and its metadata. */
  extraction: { data: Json; metadata: JsonObject & { fields?: Record<string, FieldEvidenceRecord> } } | null;
}

/** What is stored with a decided review, and sent to its run. */
export interface Verdict extends ReviewDecision {
  approved: boolean;
  data: Json;
}

export interface Actor {
  id: string;
  name: string;
  email?: string | null | undefined;
  role: string;
}

export const reviewSignal = (id: string) => `review:${id}`;
