import type { Path } from '../../../../src/core/json.js';
import type { Schema } from '../model/schema.js';

/** Names a field of a node type, whichever item of a list it is in: `reconcile.lines.fields[].a`. */
export function placeOf(type: string | undefined, [, ...path]: Path): string {
  return [type, ...path.map((step) => (typeof step === 'number' ? '[]' : `.${step}`))].join('');
}

const chosenFromList = { description: undefined };

/** A node's schema speaks to those who write files. Where a form needs other words, they are here. */
export const WORDING: Record<string, Partial<Schema> | undefined> = {
  'store.store': chosenFromList,
  'getFromStore.store': chosenFromList,
  'saveToStore.store': chosenFromList,
  'store.operation': { default: 'latest' },
  'loop.source': { placeholder: 'payload.lines' },
  'transform.each': { placeholder: 'payload.lines' },
  'correlate.until': { placeholder: 'payload.slip.length >= 2' },
  'validation.rules': { description: 'All are checked.' },
  'review.notBy': { itemName: 'review' },
  'review.notify.to': { itemName: 'recipient' },
  'review.when': { itemName: 'cause' },
  'match.on': { itemName: 'field' },
  'reconcile.lines.matchOn': { description: 'The field that names the item.' },
  'download.columns': { description: 'The paths to include, in order. All, unless given.' },
  'extract.schema': { description: 'A preset, or fields of your own.' },
  'extract.extraFields': { description: 'More fields to read.' },
};
