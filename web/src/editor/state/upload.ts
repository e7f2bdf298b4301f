import { api } from '../../api/client.js';
import { formOf } from '../../api/upload.js';

/** Adds a document to the workspace without starting a run, and gives its id. */
export async function upload(file: File): Promise<string> {
  return (await api.uploadDocument({ form: formOf(file) })).id;
}
