export interface ConnectorTables {
  connector_creates: CreateRow;
  connector_turns: TurnRow;
}

/** A create that was sent to an accounting system. It is written before the request leaves. */
export interface CreateRow {
  connection_id: string;
  /** The step's idempotency key. */
  step_key: string;
  /** A digest of the entity and the fields by which the record can be found again. */
  subject: string;
  /** JSON: the ids of the records that had those fields before the request left. */
  earlier_ids: string;
  /** Null while the outcome is unknown. */
  record_id: string | null;
  /** Until then the service may still be working on the request, so finding nothing proves nothing. */
  quiet_until: number;
  created_at: number;
}

/** Who may create records of one subject now. */
export interface TurnRow {
  connection_id: string;
  subject: string;
  owner: string;
  held_until: number;
}
