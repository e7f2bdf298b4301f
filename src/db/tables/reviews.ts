export interface ReviewTables {
  reviews: ReviewRow;
  correlation_members: MemberRow;
}

export interface ReviewRow {
  id: string;
  workspace_id: string;
  workflow_id: string;
  run_id: string;
  node: string;
  document_id: string | null;
  status: 'pending' | 'approved' | 'rejected' | 'timed_out' | 'cancelled';
  sealed: number;
  assignee: string | null;
  created_at: number;
  due_at: number | null;
  closed_at: number | null;
  /** When the next notice or reminder is to be sent. */
  notice_at: number | null;
  /** How many have been sent. */
  notices: number;
  task: string;
  draft: string | null;
  decision: string | null;
}

export interface MemberRow {
  id: string;
  workspace_id: string;
  /** A digest of the workspace, the group and the key. The key itself may be sensitive. */
  gathering: string;
  role: string;
  /** A digest of the member's own id. */
  identity: string;
  run_id: string;
  document_id: string | null;
  /** The row stands for a lead that is waiting, and goes when that wait ends. */
  leads: number;
  sealed: number;
  arrived_at: number;
  /** The retry chain of the last lead that went on with it, and its step. A retry of that step can use it again. */
  used_by: string | null;
  used_in: string | null;
  /** From then on other leads cannot. */
  expires_at: number | null;
  details: string;
}
