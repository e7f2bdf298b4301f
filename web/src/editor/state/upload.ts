import { api } from '../../api/client.js';

/** Adds a document to the workspace without starting a run, and gives its id. */
export async function upload(file: File): Promise<string> {
  const form = new FormData();
  form.append('file', file);
  return (await api.uploadDocument({ form })).id;
}
