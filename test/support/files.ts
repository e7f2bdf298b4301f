import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A file with no extension, like a blob, that is removed when the test ends. */
export function tempFile(contents: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), 'sheaf-file-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'file');
  writeFileSync(path, contents);
  return path;
}
