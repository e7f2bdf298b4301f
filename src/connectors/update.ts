import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject, sameJson } from '../core/json.js';
import type { Books, Entity } from './books.js';
import { hasCode, MISSING, STALE, UnknownOutcome } from './faults.js';

const MOST_TRIES = 3;

/** Whether `actual` has all that `wanted` has. A service adds ids and names of its own to what it is sent. */
function holds(actual: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(actual) &&
      actual.length === wanted.length &&
      wanted.every((item, at) => holds(actual[at], item))
    );
  }
  if (!isObject(wanted)) return (actual ?? null) === wanted;
  return isObject(actual) && Object.entries(wanted).every(([field, value]) => holds(actual[field], value));
}

async function mustRead(books: Books, entity: Entity, id: string): Promise<JsonObject> {
  const record = await books.read(entity, id);
  if (record) return record;
  throw new SheafError(MISSING, `${books.title} has no record of ${entity.name} with the id "${id}".`);
}

/**
 * Changes the fields of `body`, against the version that it has just read. If someone else gets in between, it
 * goes on only when they changed other fields. A version in `body` allows no change at all since that one.
 */
export async function updateRecord(books: Books, entity: Entity, id: string, body: JsonObject) {
  const { [books.versionField]: version, ...changes } = body;
  const first = await mustRead(books, entity, id);
  if (holds(first, changes)) return first;
  for (let current = first, tries = 1; ; tries++) {
    const isOutdated = version !== undefined && String(version) !== current[books.versionField];
    const contested = Object.keys(changes).find((field) => !sameJson(first[field], current[field]));
    if (isOutdated || contested) throw conflict(books, `${entity.name} ${id}`, contested);
    try {
      return await books.change(entity, current, changes);
    } catch (error) {
      current = await readAfterFailure(books, entity, id, error);
      if (holds(current, changes)) return current;
      if (error instanceof UnknownOutcome || tries === MOST_TRIES) throw error;
    }
  }
}

function readAfterFailure(books: Books, entity: Entity, id: string, error: unknown): Promise<JsonObject> {
  if (hasCode(error, STALE) || error instanceof UnknownOutcome) return mustRead(books, entity, id);
  throw error;
}

function conflict({ title }: Books, record: string, field: string | undefined): SheafError {
  const what = field ? `"${field}" of ${record}` : record;
  return new SheafError(
    STALE,
    `Someone else changed ${what} in ${title} meanwhile, so it was not overwritten.`,
  );
}
