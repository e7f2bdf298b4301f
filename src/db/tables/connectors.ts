export interface ConnectorTables {
  connector_creates: CreateRow;
  connector_turns: TurnRow;
}

/** A create that was sent to an accounting system. It is written before the request leaves. */
export interface CreateRow {
  connection_id: string;
  /** The same for a step in every retry of its run, as long as it is about the same record. */
  step_key: string;
  /** A digest of the entity and the fields by which the record can be found again. */
  subject: string;
  /** A digest of all that the step was to send, which a retry may have corrected. */
  request_key: string;
  /** By this QuickBooks knows a request that it has seen before. */
  request_id: string;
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
