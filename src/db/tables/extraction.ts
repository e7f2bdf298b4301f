export interface ExtractionTables {
  /** Written with a review's decision, and removed when its lessons have been drawn. */
  corrections: { id: string; workspace_id: string; details: string };
  suppliers: SupplierRow;
  /** A digest of the workspace, the schema's name and one mark of the supplier, such as its tax id. */
  supplier_keys: { digest: string; supplier_id: string };
  lessons: LessonRow;
  /** `sha256` is the document's, so that an answer goes when the document does. */
  model_answers: { digest: string; sha256: string; answer: string };
}

/** One issuer's documents of one kind. */
export interface SupplierRow {
  id: string;
  workspace_id: string;
  /** A preset, or `custom`. */
  schema_name: string;
  details: string;
}

export interface LessonRow {
  id: string;
  supplier_id: string;
  path: string;
  details: string;
}
