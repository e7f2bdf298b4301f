import { urlOf } from '../../../src/api/client.js';

export function PageViewer({ documentId }: { documentId: string } & Record<string, unknown>) {
  return (
    <img src={urlOf('getPageImage', { params: { id: documentId, page: 1 } })} alt="Page 1" width="100%" />
  );
}
