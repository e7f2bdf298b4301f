import type { ConnectionSettings } from '../../api/connections.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { type Entity, idOf } from '../books.js';
import { invalidData, unlessMissing } from '../faults.js';
import { sameText } from '../values.js';
import type { BusinessCentralClient } from './client.js';
import { isGuid, linesField } from './vocabulary.js';

type Settings = ConnectionSettings<'businessCentral'>;

const HOST = 'https://api.businesscentral.dynamics.com';

/** A bare host stands in for Microsoft's. An address with a path is all that comes before /api, as on premises. */
function rootOf({ baseUrl = HOST, tenant, environment }: Settings): string {
  const base = baseUrl.replace(/(\/api\/v2\.0)?\/*$/, '');
  if (new URL(baseUrl).pathname !== '/') return base;
  return `${base}/v2.0/${encodeURIComponent(tenant)}/${encodeURIComponent(environment)}`;
}

/** The records of one company, and their addresses. */
export class Company {
  private constructor(
    readonly client: BusinessCentralClient,
    private readonly root: string,
    private readonly id: string,
  ) {}

  static async open(client: BusinessCentralClient, settings: Settings): Promise<Company> {
    const id = isGuid(settings.company) ? settings.company : idOf(await Company.find(client, settings));
    return new Company(client, rootOf(settings), id);
  }

  static async find(client: BusinessCentralClient, settings: Settings): Promise<JsonObject> {
    const companies = await client.list(`${rootOf(settings)}/api/v2.0/companies`);
    for (const field of ['id', 'name', 'displayName']) {
      const [company, another] = companies.filter((one) => sameText(one[field], settings.company));
      if (company && !another) return company;
    }
    const names = companies.map(({ name }) => name).join(', ') || 'none';
    const message = `Business Central has no company "${settings.company}" in this environment. It has: ${names}.`;
    throw new SheafError('company_not_found', message);
  }

  url(name: string, id?: string): string {
    if (id !== undefined && !isGuid(id))
      throw invalidData(`"${id}" is not the id of a Business Central record.`);
    const cut = name.lastIndexOf('/');
    const api = cut < 0 ? 'v2.0' : name.slice(0, cut);
    return `${this.root}/api/${api}/companies(${this.id})/${name.slice(cut + 1)}${id ? `(${id})` : ''}`;
  }

  find(entity: Entity, where: JsonObject): Promise<JsonObject[]> {
    return this.client.list(this.url(entity.name), where, linesField(entity));
  }

  read(entity: Entity, id: string): Promise<JsonObject | undefined> {
    return unlessMissing(this.client.record('GET', this.withLines(entity, id)));
  }

  /** An address whose reply has a document's lines as well. */
  withLines(entity: Entity, id?: string): string {
    const lines = linesField(entity);
    return this.url(entity.name, id) + (lines ? `?$expand=${lines}` : '');
  }

  async remove(name: string, record: JsonObject): Promise<void> {
    await this.client.send('DELETE', this.url(name, idOf(record)), undefined, record);
  }
}
