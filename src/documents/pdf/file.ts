import { SheafError } from '../../core/errors.js';
import { checkPageNumber, damaged } from '../errors.js';
import { firstDamagedPage, hasBrokenStream } from './damage.js';
import { PdfPage } from './page.js';
import { loadPdfium, type Pdfium } from './pdfium.js';
import { save } from './write.js';

const PASSWORD_ERROR = 4;
const SECURITY_ERROR = 5;

export interface PdfAttachment {
  name: string;
  read(): Uint8Array;
}

/** An open PDF. It lives in PDFium's memory, so it is only ever lent out, by `withPdf`. */
export class PdfFile {
  readonly pageCount: number;
  readonly #pdfium: Pdfium;
  readonly #handle: number;

  constructor(pdfium: Pdfium, handle: number) {
    this.#pdfium = pdfium;
    this.#handle = handle;
    this.pageCount = pdfium.api.FPDF_GetPageCount(handle);
  }

  withPage<T>(number: number, use: (page: PdfPage) => T): T {
    checkPageNumber(number, this.pageCount);
    const handle = this.#loadWithFields(number - 1);
    if (handle === 0) throw damaged(`PDF's page ${number}`);
    try {
      return use(new PdfPage(this.#pdfium, handle));
    } finally {
      this.#pdfium.api.FPDF_ClosePage(handle);
    }
  }

  /** What was typed into a form is not part of the page's text until the page is flattened and loaded again. */
  #loadWithFields(index: number): number {
    const { api } = this.#pdfium;
    const page = api.FPDF_LoadPage(this.#handle, index);
    if (page === 0 || api.FPDF_GetFormType(this.#handle) === 0 || api.FPDFPage_GetAnnotCount(page) === 0)
      return page;
    // A form environment draws the fields that were saved with a value and no appearance.
    const info = api.PDFiumExt_OpenFormFillInfo();
    const form = api.PDFiumExt_InitFormFillEnvironment(this.#handle, info);
    api.FORM_OnAfterLoadPage(page, form);
    api.FORM_OnBeforeClosePage(page, form);
    api.PDFiumExt_ExitFormFillEnvironment(form);
    api.PDFiumExt_CloseFormFillInfo(info);
    api.FPDFPage_Flatten(page, 0);
    api.FPDF_ClosePage(page);
    return api.FPDF_LoadPage(this.#handle, index);
  }

  /** A new PDF of these pages, without password or attachments. */
  select(numbers: number[]): Uint8Array {
    for (const number of numbers) this.withPage(number, () => {});
    return this.#copy(numbers.join(','));
  }

  /** Fails if a page's content is corrupt. `bytes` are the file's own, which show nothing if it is encrypted. */
  checkContents(bytes: Uint8Array): void {
    const isEncrypted = this.#pdfium.api.FPDF_GetSecurityHandlerRevision(this.#handle) >= 0;
    if (isEncrypted || !hasBrokenStream(bytes)) return;
    const number = firstDamagedPage(this.#copy(`1-${this.pageCount}`));
    if (number !== undefined) throw damaged(`PDF's page ${number}`);
  }

  #copy(range: string): Uint8Array {
    const { api } = this.#pdfium;
    const copy = api.FPDF_CreateNewDocument();
    try {
      if (!api.FPDF_ImportPages(copy, this.#handle, range, 0)) throw damaged('PDF');
      return save(this.#pdfium, copy);
    } finally {
      api.FPDF_CloseDocument(copy);
    }
  }

  attachments(): PdfAttachment[] {
    const { api } = this.#pdfium;
    return Array.from({ length: api.FPDFDoc_GetAttachmentCount(this.#handle) }, (_, index) => {
      const handle = api.FPDFDoc_GetAttachment(this.#handle, index);
      const size = api.FPDFAttachment_GetName(handle, 0, 0);
      const name = this.#pdfium.bytesFrom(size, (pointer) =>
        api.FPDFAttachment_GetName(handle, pointer, size),
      );
      return {
        name: new TextDecoder('utf-16le').decode(name.subarray(0, -2)),
        read: () => this.#contents(handle),
      };
    });
  }

  #contents(attachment: number): Uint8Array {
    const { api, scratch } = this.#pdfium;
    if (!api.FPDFAttachment_GetFile(attachment, 0, 0, scratch)) return new Uint8Array();
    const size = this.#pdfium.int(0);
    return this.#pdfium.bytesFrom(size, (pointer) =>
      api.FPDFAttachment_GetFile(attachment, pointer, size, scratch),
    );
  }
}

function refusal(code: number, password: string | undefined): SheafError {
  if (code === SECURITY_ERROR) {
    const message =
      'The PDF is protected by a certificate or rights management. Ask for an unprotected copy.';
    return new SheafError('document_protected', message);
  }
  if (code !== PASSWORD_ERROR) return damaged('PDF');
  const message = password
    ? 'The PDF is password-protected, and the password given is wrong. Check the password.'
    : 'The PDF is password-protected. Give its password, or ask for an unprotected copy.';
  return new SheafError('document_protected', message);
}

/** Mail gateways and web servers leave bytes before the header, at times more than PDFium will skip. */
function fromHeader(bytes: Uint8Array): Uint8Array {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).indexOf('%PDF-');
  return bytes.subarray(Math.max(start, 0));
}

export async function withPdf<T>(
  bytes: Uint8Array,
  password: string | undefined,
  use: (file: PdfFile) => T,
): Promise<T> {
  const pdfium = await loadPdfium();
  const { api } = pdfium;
  const data = fromHeader(bytes);
  return pdfium.withBytes(data, (pointer) => {
    // One workflow has one password for all its files, and a file that needs none would refuse it.
    let handle = api.FPDF_LoadMemDocument(pointer, data.length, '');
    if (handle === 0 && password) handle = api.FPDF_LoadMemDocument(pointer, data.length, password);
    if (handle === 0) throw refusal(api.FPDF_GetLastError(), password);
    try {
      const file = new PdfFile(pdfium, handle);
      if (file.pageCount === 0) throw damaged('PDF');
      return use(file);
    } finally {
      api.FPDF_CloseDocument(handle);
    }
  });
}
