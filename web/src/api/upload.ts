import { ApiError } from '../../../src/api/client.js';

export function formOf(file: File): FormData {
  const form = new FormData();
  form.append('file', file);
  return form;
}

/** Posts one file. This is XMLHttpRequest because `fetch` cannot tell how much has been sent. */
export function upload<Reply>(
  url: string,
  file: File,
  headers: Record<string, string>,
  onProgress: (share: number) => void,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url);
    request.responseType = 'json';
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error('The connection broke before the file had arrived.'));
    request.onload = () => {
      const { status, response } = request;
      if (status < 300) resolve(response);
      else if (response?.detail) reject(new ApiError(response));
      else reject(new Error(`The server answered with status ${status}.`));
    };
    request.send(formOf(file));
  });
}
