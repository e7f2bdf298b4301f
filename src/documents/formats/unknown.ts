import { SheafError } from '../../core/errors.js';

const READABLE = 'Sheaf reads PDF, PNG, JPEG, WebP, TIFF, DOCX, XLSX, CSV, EML, XML and text.';

/** Old Office files, Outlook messages and protected new Office files share one container. Its streams tell them apart. */
const OFFICE_STREAMS = [
  ['__substg1.0_', 'an Outlook message (.msg). Save it as .eml, or send its attachments.'],
  ['WordDocument', 'an old Word document (.doc). Save it as .docx or PDF.'],
  ['Workbook', 'an old Excel workbook (.xls). Save it as .xlsx or CSV.'],
] as const;

const BY_EXTENSION: Record<string, string> = {
  heic: 'a HEIC photo. Save it as JPEG (on an iPhone: Settings, Camera, Formats, Most Compatible).',
  zip: 'a ZIP archive. Unpack it, and send the files in it.',
  ods: 'an OpenDocument spreadsheet. Save it as .xlsx or CSV.',
  odt: 'an OpenDocument text. Save it as .docx or PDF.',
};

function unsupported(description: string): SheafError {
  return new SheafError('document_unsupported', `The file is ${description}`);
}

/** Says what a file that Sheaf cannot read is, and what to send in its place. */
export async function refuseUnknown(bytes: Uint8Array): Promise<never> {
  const { fileTypeFromBuffer } = await import('file-type');
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const extension = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext;
  if (extension === 'cfb') {
    if (buffer.includes('EncryptedPackage', 0, 'utf16le')) {
      const message =
        'The Office file is password-protected. Save a copy without the password, and send that.';
      throw new SheafError('document_protected', message);
    }
    const known = OFFICE_STREAMS.find(([stream]) => buffer.includes(stream, 0, 'utf16le'));
    throw unsupported(
      known?.[1] ?? 'in an old Office format (.xls or .doc). Save it as .xlsx, .docx or PDF.',
    );
  }
  if (extension)
    throw unsupported(BY_EXTENSION[extension] ?? `of the type ${extension.toUpperCase()}. ${READABLE}`);
  if (/<(!doctype )?html/i.test(buffer.toString('latin1', 0, 1024))) {
    throw unsupported('a web page (HTML). Print it to PDF, or download the document itself.');
  }
  throw unsupported(`of an unknown type. ${READABLE}`);
}
