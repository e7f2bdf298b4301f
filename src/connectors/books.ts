import type { Json, JsonObject } from '../core/json.js';
import type { NeutralEntity } from './neutral.js';

export type AccountingSystem = 'quickbooks' | 'businessCentral';

export interface Entity {
  /** As the service spells it. */
  name: string;
  /** Set if the workflow used a neutral name. Only then are fields translated. */
  neutral: NeutralEntity | undefined;
}

export interface Attachment {
  fileName: string;
  mediaType: string;
  content: Blob;
}

/** What a body says of its total, before the service has seen it. */
export interface Stated {
  amount: number | undefined;
  /** The service may still add tax to the amount. */
  beforeTax: boolean;
  currency: string | undefined;
}

/** The part of a system that needs no network. */
export interface Vocabulary {
  title: string;
  entity(name: string): Entity;
  /** The fields of `data` by which the record can be found again, if there are enough of them. */
  identity(data: JsonObject): JsonObject | undefined;
  /** For `data` that has the service's own lines. */
  stated(data: JsonObject): Stated;
}

/** For a system whose documents begin as drafts. */
export interface Drafts {
  isDraft(entity: Entity, record: JsonObject): boolean;
  /** Whether it has all the lines that `body` asked for. */
  isWhole(entity: Entity, record: JsonObject, body: JsonObject): boolean;
  discard(entity: Entity, record: JsonObject): Promise<void>;
  /** Gives the record as it is afterwards. One that is no draft is left alone. */
  post(entity: Entity, record: JsonObject): Promise<JsonObject>;
}

/** One company in one accounting system. Records and bodies are the service's own, but for what `shown` gives. */
export interface Books extends Vocabulary {
  /** The service knows a request id that it has seen, so sending it again is safe. */
  repeatsSafely: boolean;
  /** The field that changes whenever a record does. */
  versionField: string;
  drafts?: Drafts;
  companyName(): Promise<string>;
  /** The service's own filter for a neutral field, if it can filter by that. */
  filterFor(entity: Entity, field: string, value: Json): JsonObject | undefined;
  find(entity: Entity, where: JsonObject): Promise<JsonObject[]>;
  read(entity: Entity, id: string): Promise<JsonObject | undefined>;
  /** The record with its neutral fields added. */
  shown(entity: Entity, record: JsonObject): JsonObject;
  totalOf(record: JsonObject): { total: Json | undefined; currency: Json | undefined };
  bodyFor(entity: Entity, data: JsonObject, purpose: Purpose): Promise<JsonObject>;
  create(entity: Entity, body: JsonObject, requestId: string): Promise<JsonObject>;
  /** For a system in which an identity can be as weak as the vendor alone: whether `body` may have made the record. */
  mayStemFrom?(record: JsonObject, body: JsonObject): boolean;
  /** For a system whose reply to a create is not the last word on the record. */
  settled?(entity: Entity, record: JsonObject): Promise<JsonObject>;
  /** Fails as stale unless the record is still as `current` has it. */
  change(entity: Entity, current: JsonObject, changes: JsonObject): Promise<JsonObject>;
  /** For a system in which an order is closed by removing it. */
  removeOrder?(current: JsonObject): Promise<void>;
  /** Does nothing if the record has that file already. */
  attach(entity: Entity, id: string, file: Attachment): Promise<void>;
}

export interface Purpose {
  isNew: boolean;
  /** Lets tax codes that would lead to another total be refused before anything is sent. */
  expected: { total?: number | undefined; tolerance?: number | undefined };
}

export function idOf(record: JsonObject): string {
  return String(record.Id ?? record.id ?? '');
}
