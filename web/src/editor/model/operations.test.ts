import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { NO_RESOURCES } from '../../../../src/definition/resources.js';
import { validate } from '../../../../src/definition/validate.js';
import { NODES } from '../../../../src/nodes/registry.js';
import { addNode } from './adding.js';
import { arrange } from './arrange.js';
import { asCopiedNodes, copyNodes, pasteNodes } from './clipboard.js';
import { switchOption, withProperty } from './drafts.js';
import { connect } from './edges.js';
import { nodeOf } from './graph.js';
import { record, redo, startHistory, undo } from './history.js';
import { boxOf, overlap } from './layout.js';
import { moveToLevel, removeNodes, setConfig } from './nodes.js';
import { portsOf } from './ports.js';
import { renameNode } from './rename.js';

const catalogue = new Map(
  [...NODES].map(([type, node]) => [
    type,
    { ...node, config: z.toJSONSchema(node.config, { io: 'input', unrepresentable: 'any' }) },
  ]),
);
const variable = (after, value) => ({ type: 'variable', after, config: { values: { value } } });
const written = {
  sheaf: 1,
  name: 'test',
  nodes: {
    hook: { type: 'webhook' },
    first: variable('hook', '{{ run.resumeUrls.pause }} run.resumeUrls.pause'),
    pause: { type: 'wait', after: 'first', config: { webhook: true } },
    kind: {
      type: 'switch',
      after: 'pause',
      config: { cases: [{ name: 'big', condition: 'pause.payload.pause == "pause"' }] },
    },
    each: {
      type: 'loop',
      after: 'kind.big',
      config: { source: 'pause.payload' },
      body: { inner: variable(undefined, '{{ each.payload.item }}') },
    },
    again: { type: 'retryFrom', after: 'pause.timeout', config: { node: 'first' } },
  },
  output: '{{ pause.payload }}',
};
const ports = portsOf(written, {});
const file = arrange(written, ports);
const problemsOf = (changed) => validate(JSON.parse(JSON.stringify(changed)), NODES, NO_RESOURCES);

describe('editing a workflow file', () => {
  it('takes every reference along on a rename, and no text that is only spelled the same', () => {
    const renamed = renameNode(renameNode(file, 'pause', 'hold', catalogue), 'first', 'start', catalogue);
    expect(problemsOf(renamed)).toEqual([]);
    expect(renamed.nodes.start.config.values.value).toBe('{{ run.resumeUrls.hold }} run.resumeUrls.pause');
    expect(renamed.nodes.kind.config.cases[0].condition).toBe('hold.payload.pause == "pause"');
    expect(renamed.nodes.again).toMatchObject({ after: 'hold.timeout', config: { node: 'start' } });
    expect(renamed.output).toBe('{{ hold.payload }}');
    expect(renamed.layout.hold).toEqual(file.layout.pause);
  });

  it("moves a case's edges to its new name, and drops them with it", () => {
    expect(setConfig(file, 'kind', { cases: [{ name: 'large' }] }).nodes.each.after).toBe('kind.large');
    expect(setConfig(file, 'kind', {}).nodes.each.after).toBeUndefined();
  });

  it('refuses a cycle and an edge into a loop', () => {
    expect(connect(file, { from: 'each', port: 'default', to: 'first' })).toBe(file);
    expect(connect(file, { from: 'hook', port: 'default', to: 'inner' })).toBe(file);
  });

  it('keeps a node after its inputs in the file, since the last one gives the output', () => {
    const spot = { after: { from: 'hook', port: 'default' }, before: 'first' };
    const { nodes } = addNode(file, { ...catalogue.get('parse'), ports: ['default'] }, spot, ports).file;
    expect(Object.keys(nodes).slice(0, 3)).toEqual(['hook', 'parse', 'first']);
    expect(nodes.first.after).toBe('parse');
  });

  it.each([
    ['if', ['true', 'false'], 'if.true'],
    ['switch', null, undefined],
    ['download', [], 'hook'],
  ])('uses no port that %s lacks when it is put into a line', (type, own, after) => {
    const spot = { after: { from: 'hook', port: 'default' }, before: 'first' };
    expect(addNode(file, { ...catalogue.get(type), ports: own }, spot, ports).file.nodes.first.after).toBe(
      after,
    );
  });

  it('bridges a chain when its middle is removed or moved into a loop', () => {
    expect(removeNodes(file, ['first']).nodes.pause.after).toBe('hook');
    const moved = moveToLevel(file, 'first', { loop: 'each', point: { x: 0, y: 0 } }, ports);
    expect(moved.nodes.pause.after).toBe('hook');
    expect(moved.nodes.each.body.first).not.toHaveProperty('after');
  });

  it('pastes copies under free names, referring to each other and clear of the rest', () => {
    const copied = asCopiedNodes(JSON.parse(JSON.stringify(copyNodes(file, ['each', 'inner']))));
    const pasted = pasteNodes(file, copied, undefined, { catalogue, ports }).file;
    expect(problemsOf(pasted)).toEqual([]);
    expect(nodeOf(pasted, 'inner2').config.values.value).toBe('{{ each2.payload.item }}');
    const box = (name) => boxOf(pasted, name, ports);
    expect(Object.keys(file.nodes).filter((name) => overlap(box(name), box('each2')))).toEqual([]);
    expect(asCopiedNodes({ nodes: { odd: { after: 5 } } })).toBeUndefined();
  });

  it('keeps the store and key across modes, and drops what a change hides', () => {
    const get = catalogue.get('store').config.oneOf[1];
    const config = switchOption(get, { mode: 'set', store: 's', key: 'k', value: {} });
    expect(config).toEqual({ mode: 'get', store: 's', key: 'k' });
    expect(withProperty(get, { ...config, operation: 'lastN', n: 5 }, 'entryId', 'e')).toEqual({
      ...config,
      entryId: 'e',
    });
  });

  it('undoes the keystrokes in one field as one step', () => {
    const typed = record(record(startHistory(''), 'a', 'key'), 'ab', 'key');
    expect(undo(typed).present).toBe('');
    expect(redo(undo(typed)).present).toBe('ab');
    expect(record(undo(typed), 'c').future).toEqual([]);
  });
});
