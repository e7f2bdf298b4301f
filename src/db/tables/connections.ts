export interface ConnectionTables {
  connections: ConnectionRow;
  signing_keys: SigningKeyRow;
}

export interface ConnectionRow {
  id: string;
  workspace_id: string;
  name: string;
  type: string;
  status: string;
  /** JSON, without the secrets. */
  settings: string;
  /** The secret settings, sealed. */
  secrets: string;
  /** Their names as a JSON list, so that listing decrypts nothing. */
  secret_names: string;
  /** OAuth tokens, sealed. */
  tokens: string | null;
  /** Who is refreshing the tokens, and until when the others wait for that. */
  refresh_owner: string | null;
  refresh_until: number | null;
  created_at: number;
  updated_at: number;
}

export interface SigningKeyRow {
  id: string;
  workspace_id: string;
  /** Sealed. */
  secret: string;
  created_at: number;
  /** Null for the current key. */
  expires_at: number | null;
}
