type Write = (fields: Record<string, unknown>, message: string) => void;

/** The part of a structured logger that Sheaf uses. Ids and codes go in a log; payloads and step messages never do. */
export interface Log {
  info: Write;
  warn: Write;
  error: Write;
}
