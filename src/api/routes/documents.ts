import { z } from 'zod';
import { byId, listOf, searchQuery, text, whole } from '../common.js';
import { documentListing, documentPage } from '../documents.js';
import type { Routes } from '../route.js';
import { RUN_STATUSES } from '../runs.js';

const reading = text(100).optional().describe('The `reading` of a step or a review, to match its boxes.');
const byPage = byId.extend({ page: whole(1) });

export const documentRoutes = {
  uploadDocument: {
    method: 'POST',
    path: '/documents',
    role: 'member',
    summary: 'Add a document without starting a run',
    upload: true,
    reply: documentListing,
    status: 201,
  },
  listDocuments: {
    method: 'GET',
    path: '/documents',
    role: 'viewer',
    summary: 'List documents, newest first',
    description: '`search` looks in their names.',
    query: searchQuery.extend({
      status: z.enum(RUN_STATUSES).optional().describe("The status of the document's latest run."),
    }),
    reply: listOf(documentListing),
  },
  getDocument: {
    method: 'GET',
    path: '/documents/{id}',
    role: 'viewer',
    summary: 'Get a document',
    params: byId,
    reply: documentListing,
  },
  getDocumentFile: {
    method: 'GET',
    path: '/documents/{id}/file',
    role: 'viewer',
    summary: 'Download the file as it came in',
    params: byId,
    reply: 'file',
  },
  getDocumentPage: {
    method: 'GET',
    path: '/documents/{id}/pages/{page}',
    role: 'viewer',
    summary: "Get a page's size, and its words with their boxes",
    params: byPage,
    query: z.object({ reading }),
    reply: documentPage,
  },
  getPageImage: {
    method: 'GET',
    path: '/documents/{id}/pages/{page}/image',
    role: 'viewer',
    summary: "Get a page as a PNG, in the frame of its words' boxes",
    params: byPage,
    query: z.object({ reading, width: whole(32, 4000).default(1200).describe('In pixels.') }),
    reply: 'file',
  },
} as const satisfies Routes;
