import { describe, expect, it } from 'vitest';
import { neededConnections, withConnections } from './connections.js';

const config = { connection: 'accounting', entity: 'bill' };
const FILE = {
  sheaf: 1,
  name: 'post',
  nodes: {
    post: { type: 'quickbooks', config },
    each: { type: 'loop', body: { close: { type: 'quickbooks', config } } },
    tell: { type: 'emailOutput', config: { connection: 'mail' } },
  },
};
const CATALOGUE = [
  { type: 'emailOutput', config: { properties: { connection: { connectionTypes: ['smtp'] } } } },
];

describe("an example's connections", () => {
  it('are asked for once each, with the types that fit', () => {
    expect([...neededConnections([FILE], CATALOGUE)]).toEqual([
      ['accounting', ['quickbooks', 'businessCentral']],
      ['mail', ['smtp']],
    ]);
  });

  it('turn accounting nodes into those of the chosen system, and stay blank if none is chosen', () => {
    const posted = { type: 'businessCentral', config: { connection: 'c1', entity: 'bill' } };
    const chosen = new Map([['accounting', { id: 'c1', type: 'businessCentral' }]]);
    expect(withConnections(FILE, chosen).nodes).toEqual({
      post: posted,
      each: { type: 'loop', body: { close: posted } },
      tell: { type: 'emailOutput', config: { connection: '' } },
    });
    expect(FILE.nodes.post).toEqual({
      type: 'quickbooks',
      config: { connection: 'accounting', entity: 'bill' },
    });
  });
});
