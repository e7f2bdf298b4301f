import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { tempFile } from '../../test/support/files.js';
import { detectType } from './detect.js';

const zipOf = (name: string) => zipSync({ [name]: new Uint8Array(4) });

it.each([
  ['pdf', 'a PDF after stray bytes', '\r\nHTTP/1.1 200\r\n\r\n%PDF-1.7\n1 0 obj'],
  ['text', 'a note about PDF', 'Each file starts with %PDF-1.7 or the like.'],
  ['docx', 'a Word file', zipOf('word/document.xml')],
  ['xlsx', 'a workbook', zipOf('xl/workbook.xml')],
  ['unknown', 'an archive', zipOf('invoice.pdf')],
  ['unknown', 'a web page', '<!DOCTYPE html><html></html>'],
  ['unknown', 'an empty file', ''],
  ['xml', 'XML with a mark and no declaration', '\ufeff<Invoice xmlns="urn:x"/>'],
  ['xml', 'XML in UTF-16', Buffer.from('\ufeff<?xml version="1.0"?><a/>', 'utf16le')],
  ['eml', 'a mail', 'From: a@example.com\r\nSubject: Hi\r\n\r\nHello'],
  ['text', 'a memo', 'From: Accounts\nTo: Everyone\n\nHello'],
  ['csv', 'a table under a title', 'Prices, March\n\nsku;price\nA;1,50\nB;2'],
  ['csv', 'a short table under a title', 'Prices\nsku,price\nA,1'],
  ['csv', 'a header alone', 'sku,price'],
  ['csv', 'a table in a Windows encoding', Buffer.from('name;city\nMüller;Köln', 'latin1')],
  ['text', 'a letter', 'Thank you for the order, which left today.\nIf anything is missing, tell us.'],
  ['text', 'a report with decimal commas', 'Bolt    2    1,50    3,00\nNut     1    2,25    2,25'],
  ['text', 'JSON Lines', '{"a":1,"b":2}\n{"a":3,"b":4}'],
])('gives %s for %s', async (type, _, contents) => {
  expect(await detectType(tempFile(contents))).toBe(type);
});
