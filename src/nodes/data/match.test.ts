import { describe, expect, it } from 'vitest';
import { chain, node, values } from '../../../test/support/flows.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { matchNode } from './match.js';

const VENDORS = [{ name: 'Contoso Ltd', banks: [{ iban: 'DE89 3704' }] }, { name: 'Contoso GmbH' }];

async function run(input, on = [{ b: 'name', compare: 'name' }]) {
  const after = (port) => values({ port, found: '{{payload}}' }, { after: `find.${port}` });
  const find = node('match', { value: '{{payload.value}}', candidates: '{{payload.vendors}}', on });
  const flow = chain({ find, yes: after('matched'), maybe: after('ambiguous'), no: after('none') });
  return (await sandbox('sqlite', { nodes: [matchNode] })).run(flow, input);
}

describe('Match', () => {
  it.each([
    ['CONTOSO LTD.', 'matched', VENDORS[0], VENDORS],
    ['Contoso', 'ambiguous', null, VENDORS],
    ['Fabrikam', 'none', null, []],
    [undefined, 'none', null, []],
  ])('sends %s to the port %s', async (value, port, record, candidates) => {
    expect((await run({ value, vendors: VENDORS })).output).toEqual({ port, found: { record, candidates } });
  });

  it('looks through lists on both sides', async () => {
    const on = [{ a: 'ibans', b: 'banks[*].iban' }];
    const { output } = await run({ value: { ibans: ['NL1', 'de893704'] }, vendors: VENDORS }, on);
    expect(output.found.record).toEqual(VENDORS[0]);
  });

  it('fails when there is no list, since that is not the same as no match', async () => {
    expect((await run({ value: 'Contoso' })).error).toMatchObject({ node: 'find', code: 'not_a_list' });
  });
});
