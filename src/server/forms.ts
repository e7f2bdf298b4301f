import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Busboy, type BusboyFileStream, type BusboyHeaders } from '@fastify/busboy';
import type { FastifyRequest } from 'fastify';
import { messageOf, SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { payloadTooLarge } from '../core/payload.js';
import { fileTooLarge } from '../documents/catalog.js';
import { formFields, MULTIPART } from './bodies.js';

const MOST_PARTS = 1000;
const FORM_LIMITS = { fileSize: LIMITS.fileBytes, fieldSize: LIMITS.payloadBytes, parts: MOST_PARTS };

/** Takes the file as it arrives. If the stream fails, it must keep nothing. */
export type Receiver<File> = (name: string, bytes: Readable) => Promise<File>;

export function isForm({ headers }: FastifyRequest): boolean {
  return headers['content-type']?.toLowerCase().startsWith(MULTIPART) ?? false;
}

export async function readFile<File>(request: FastifyRequest, receive: Receiver<File>): Promise<File> {
  const file = isForm(request) ? (await readForm(request, receive)).file : undefined;
  if (file === undefined)
    throw invalidForm('it has no file. Send multipart/form-data with a part named "file"');
  return file;
}

/** Streams the part named `file` to `receive`, and gathers the other fields, before or after it. */
export async function readForm<File>({ raw }: FastifyRequest, receive: Receiver<File>) {
  if (Number(raw.headers['content-length']) > LIMITS.fileBytes + LIMITS.payloadBytes) throw fileTooLarge();
  const form = new Form(receive);
  try {
    const fields = await form.read(raw);
    const file = await form.file;
    return { fields, file: form.isBlank ? undefined : file };
  } catch (error) {
    // The rest is read and dropped, since a client may not look at the reply until it has sent everything.
    raw.unpipe().resume();
    await form.abandon();
    throw error;
  }
}

class Form<File> {
  file: Promise<File> | undefined;
  private stream: BusboyFileStream | undefined;
  private name = '';
  private readonly fields: [string, string][] = [];
  private fieldBytes = 0;
  private fail: (error: unknown) => void = () => {};

  constructor(private readonly receive: Receiver<File>) {}

  read(raw: IncomingMessage): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      const broken = (error: unknown) => reject(invalidForm(messageOf(error)));
      const parser = parserFor(raw)
        .on('file', (field, stream, name) => this.addFile(field, stream.on('error', broken), name))
        .on('field', (name, value, _, truncated) => this.addField(name, value, truncated))
        .on('partsLimit', () => broken(`it has more than the limit of ${MOST_PARTS} parts`))
        .on('error', broken)
        .on('finish', () => resolve(formFields(this.fields)));
      if (raw.destroyed) broken('it was cut off');
      raw.on('error', broken).pipe(parser);
    });
  }

  /** A browser sends a file input that was left empty as a file with no name and no bytes. */
  get isBlank(): boolean {
    return this.name === '' && this.stream?.bytesRead === 0;
  }

  /** Resolves once the receiver has cleared up. */
  async abandon(): Promise<void> {
    this.stream?.destroy();
    await this.file?.catch(() => {});
  }

  private addFile(field: string, stream: BusboyFileStream, name: string | undefined): void {
    if (field !== 'file') this.fail(invalidForm(`its file is in the part "${field}". Name that part "file"`));
    else if (this.file)
      this.fail(invalidForm('it has more than one file. Send each in a request of its own'));
    else this.takeFile(stream, name ?? '');
  }

  private takeFile(stream: BusboyFileStream, name: string): void {
    this.name = name;
    this.stream = stream.on('limit', () => {
      this.fail(fileTooLarge());
      stream.destroy();
    });
    this.file = this.receive(name, stream);
    this.file.catch(this.fail);
  }

  private addField(name: string, value: string, truncated: boolean): void {
    this.fieldBytes += Buffer.byteLength(value);
    if (truncated || this.fieldBytes > LIMITS.payloadBytes) this.fail(payloadTooLarge("The form's text"));
    else this.fields.push([name, value]);
  }
}

function parserFor({ headers }: IncomingMessage) {
  try {
    return new Busboy({ headers: headers as BusboyHeaders, limits: FORM_LIMITS });
  } catch (error) {
    throw invalidForm(messageOf(error));
  }
}

function invalidForm(reason: string): SheafError {
  return new SheafError('invalid_form', `The form cannot be used: ${reason}.`);
}
