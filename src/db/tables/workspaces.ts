export interface WorkspaceTables {
  settings: { name: string; value: string };
  workspaces: { id: string; slug: string; name: string; settings: string; created_at: number };
  workflows: WorkflowRow;
  workflow_versions: VersionRow;
  documents: DocumentRow;
  /** Where the result of reading a file is kept. `variant` stands for the reader's version and options. */
  document_readings: { sha256: string; variant: string; blob: string };
}

export interface WorkflowRow {
  id: string;
  workspace_id: string;
  slug: string;
  name: string;
  description: string | null;
  layout: string | null;
  latest_version: number;
  active_version: number | null;
  paused: number;
  created_at: number;
  updated_at: number;
  /** A deleted workflow keeps its row, because its runs still name it. */
  deleted_at: number | null;
}

export interface VersionRow {
  workflow_id: string;
  version: number;
  /** The part of the file that decides what a run does, with ids in place of names. */
  behaviour: string;
  /** What those ids were called, for exporting a reference to something since deleted. */
  bindings: string;
  created_at: number;
  created_by: string | null;
}

export interface DocumentRow {
  id: string;
  workspace_id: string;
  name: string;
  type: string;
  size: number;
  pages: number | null;
  sha256: string;
  duplicate_of: string | null;
  /** The document that this one's pages were cut from. */
  part_of: string | null;
  /** It came in for a dry run, so a later upload of the same bytes is no duplicate of it. */
  dry_run: number;
  /** Retention has taken its file. The row stays while runs name it, and so that a resent file is still known. */
  removed_at: number | null;
  created_at: number;
}
