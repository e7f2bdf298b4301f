import { isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Attachment } from '../books.js';
import { invalidData } from '../faults.js';
import { type Access, sendSignedIn, unreadable } from '../session.js';
import { objectIn, objectsIn } from '../values.js';
import { faultIn } from './faults.js';

const PAGE_SIZE = 1000;

function literal(value: Json): string {
  if (typeof value === 'boolean') return String(value);
  const text = isObject(value) ? value.value : value;
  if (typeof text !== 'string' && typeof text !== 'number') {
    throw invalidData('A value to look for must be text, a number, true or false, or a list of those.');
  }
  return `'${String(text).replace(/['\\]/g, '\\$&')}'`;
}

function condition([field, value]: [string, Json]): string {
  if (!/^[a-z][\w.]*$/i.test(field)) throw invalidData(`"${field}" is not the name of a QuickBooks field.`);
  return Array.isArray(value)
    ? `${field} IN (${value.map(literal).join(', ')})`
    : `${field} = ${literal(value)}`;
}

/** The reply's key is the entity's name in QuickBooks' own spelling. */
function under(body: JsonObject, name: string): Json | undefined {
  return Object.entries(body).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** The Accounting API of one company. */
export class QuickBooksClient {
  constructor(
    private readonly access: Access,
    private readonly companyUrl: string,
  ) {}

  async query(name: string, where: JsonObject = {}): Promise<JsonObject[]> {
    const conditions = Object.entries(where).map(condition).join(' AND ');
    const select = `SELECT * FROM ${name}${conditions && ` WHERE ${conditions}`}`;
    // These two are single records, and cannot be sorted.
    const order = name === 'Preferences' || name === 'CompanyInfo' ? '' : ' ORDERBY Id';
    const records: JsonObject[] = [];
    for (;;) {
      const statement = `${select}${order} STARTPOSITION ${records.length + 1} MAXRESULTS ${PAGE_SIZE}`;
      const { QueryResponse } = (await this.send('query', `&query=${encodeURIComponent(statement)}`)).body;
      if (!isObject(QueryResponse)) throw unreadable('QuickBooks');
      const page = objectsIn(under(QueryResponse, name));
      records.push(...page);
      if (page.length < PAGE_SIZE) return records;
    }
  }

  async read(name: string, id: string): Promise<JsonObject> {
    if (!/^[\w-]+$/.test(id)) throw invalidData(`"${id}" is not the id of a QuickBooks record.`);
    return this.recordIn((await this.send(`${name.toLowerCase()}/${id}`)).body, name);
  }

  async write(name: string, record: JsonObject, requestId?: string): Promise<JsonObject> {
    const parameters = requestId ? `&requestid=${requestId}` : '';
    return this.recordIn(
      (await this.send(name.toLowerCase(), parameters, JSON.stringify(record))).body,
      name,
    );
  }

  async upload(name: string, id: string, { fileName, mediaType, content }: Attachment): Promise<void> {
    const attachable = {
      FileName: fileName,
      ContentType: mediaType,
      AttachableRef: [{ EntityRef: { type: name, value: id } }],
    };
    const form = new FormData();
    form.append(
      'file_metadata_01',
      new Blob([JSON.stringify(attachable)], { type: 'application/json' }),
      'metadata.json',
    );
    form.append('file_content_01', new Blob([content], { type: mediaType }), fileName);
    const { reply, body } = await this.send('upload', '', form);
    const result = objectIn([body.AttachableResponse].flat()[0]);
    if (!result.Attachable) throw faultIn(reply, result) ?? unreadable('QuickBooks');
  }

  private recordIn(body: JsonObject, name: string): JsonObject {
    const record = under(body, name);
    if (!isObject(record)) throw unreadable('QuickBooks');
    return record;
  }

  private async send(path: string, parameters = '', content?: string | FormData) {
    const reply = await sendSignedIn(this.access, {
      url: `${this.companyUrl}/${path}?minorversion=75${parameters}`,
      method: content === undefined ? 'GET' : 'POST',
      headers: typeof content === 'string' ? { 'content-type': 'application/json' } : {},
      body: content,
    });
    const body = objectIn(reply.body());
    const fault = faultIn(reply, body);
    if (fault) throw fault;
    return { reply, body };
  }
}
