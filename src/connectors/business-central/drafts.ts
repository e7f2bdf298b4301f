import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { type Drafts, type Entity, idOf } from '../books.js';
import { unlessMissing } from '../faults.js';
import { objectsIn } from '../values.js';
import type { Company } from './company.js';
import { linesField } from './vocabulary.js';

function isDraft(entity: Entity, record: JsonObject | undefined): boolean {
  return linesField(entity) !== undefined && record?.status === 'Draft';
}

export function draftsOf(company: Company): Drafts {
  return {
    isDraft,

    isWhole(entity, record, body) {
      const lines = linesField(entity) ?? '';
      return objectsIn(record[lines]).length >= objectsIn(body[lines]).length;
    },

    // A DELETE would be passed on to a posted document, so it goes only to a version that was seen as a draft.
    async discard(entity, record) {
      const current = await company.read(entity, idOf(record));
      if (current && isDraft(entity, current)) await unlessMissing(company.remove(entity.name, current));
    },

    async post(entity, record) {
      if (!isDraft(entity, record)) return record;
      const id = idOf(record);
      try {
        await company.client.send('POST', `${company.url(entity.name, id)}/Microsoft.NAV.post`);
      } catch (error) {
        if (!(error instanceof SheafError)) throw error;
        const current = await company.read(entity, id);
        if (current && !isDraft(entity, current)) return current;
        throw error.transient ? error : leftAsDraft(error, record);
      }
      return company.client.record('GET', company.withLines(entity, id));
    },
  };
}

function leftAsDraft({ code, message, metadata }: SheafError, { number }: JsonObject): SheafError {
  const state = `The draft ${number} is there but not posted. A retry of this run posts it.`;
  return new SheafError(code, `${message} ${state}`, { metadata });
}
