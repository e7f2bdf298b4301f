import { useSyncExternalStore } from 'react';
import { urlOf } from '../../../src/api/client.js';
import { newId } from '../../../src/core/ids.js';
import { LIMITS } from '../../../src/core/limits.js';
import { sessionHeaders } from '../api/client.js';
import { messageOf } from '../api/errors.js';
import { refresh } from '../api/queries.js';
import { upload } from '../api/upload.js';
import { formatBytes } from '../ui/format.js';

export interface Upload {
  id: string;
  file: File;
  workspaceId: string;
  url: string;
  /** Taken when the file was dropped, so that after a change of workspace it is refused and not misfiled. */
  headers: Record<string, string>;
  state: 'waiting' | 'sending' | 'sent' | 'failed';
  share: number;
  error?: string;
}

// The queue is outside React, so that it carries on while the user looks at other screens.
let uploads: Upload[] = [];
let draining = false;
const listeners = new Set<() => void>();

function publish(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
}

function change(id: string, changes: Partial<Upload>): void {
  publish(uploads.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUploads(workspaceId: string): Upload[] {
  return useSyncExternalStore(subscribe, () => uploads).filter((entry) => entry.workspaceId === workspaceId);
}

/** With no workflow, the files are only kept. */
export function addUploads(files: File[], workspaceId: string, slug: string | undefined): void {
  const url = slug ? urlOf('startRun', { params: { slug } }) : urlOf('uploadDocument', {});
  const shared = { workspaceId, url, headers: sessionHeaders(), state: 'waiting' as const, share: 0 };
  publish([...uploads, ...files.map((file) => ({ id: newId(), file, ...shared }))]);
  void drain();
}

export function retryUpload(id: string): void {
  change(id, { state: 'waiting', share: 0, error: undefined, headers: sessionHeaders() });
  void drain();
}

/** Files that have not been sent yet are dropped too. */
export function clearUploads(): void {
  publish(uploads.filter(({ state }) => state === 'sending'));
}

const warnOnLeaving = (event: Event) => event.preventDefault();
const nextUpload = () => uploads.find(({ state }) => state === 'waiting');

/** One at a time, so that runs start in the order of the files. */
async function drain(): Promise<void> {
  if (draining) return;
  draining = true;
  addEventListener('beforeunload', warnOnLeaving);
  for (let next = nextUpload(); next; next = nextUpload()) await send(next);
  removeEventListener('beforeunload', warnOnLeaving);
  draining = false;
  void refresh('listDocuments');
}

async function send({ id, file, url, headers }: Upload): Promise<void> {
  change(id, { state: 'sending' });
  try {
    if (file.size > LIMITS.fileBytes)
      throw new Error(`It is over the limit of ${formatBytes(LIMITS.fileBytes)}.`);
    // With the key, trying again after a lost reply starts no second run.
    await upload(url, file, { ...headers, 'idempotency-key': id }, (share) => change(id, { share }));
    change(id, { state: 'sent', share: 1 });
  } catch (error) {
    change(id, { state: 'failed', share: 1, error: messageOf(error) });
  }
}
