import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frame } from './frame.js';
import { plan } from './planner.js';

const PORTS = ['default', 'true', 'false', 'error'];

/** Random graphs with no cycle, written in a random file order, and the port that each node will fire. */
const scenarios = fc
  .array(
    fc.record({
      edges: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...PORTS)), { minLength: 1, maxLength: 4 }),
      fires: fc.constantFrom(...PORTS, null),
      order: fc.nat(),
    }),
    { minLength: 2, maxLength: 30 },
  )
  .map((specs) => {
    const nodes = specs.map(({ edges, fires, order }, at) => ({
      name: `n${at}`,
      inputs: at < 2 ? [] : edges.map(([from, port]) => ({ from: `n${from % at}`, port })),
      next: [],
      connected: new Set(PORTS),
      continueOnFail: false,
      fires,
      order,
    }));
    for (const node of nodes)
      node.next = nodes.filter(({ inputs }) => inputs.some(({ from }) => from === node.name));
    const inFile = nodes
      .toSorted((a, b) => a.order - b.order)
      .map((node, order) => Object.assign(node, { order }));
    return { nodes, graph: { nodes: inFile, byName: new Map(nodes.map((node) => [node.name, node])) } };
  });

const START = { input: { payload: null }, entry: 'n0' };
const settled = (node, action) => ({
  node: node.name,
  status: action === 'run' ? 'completed' : 'skipped',
  port: action === 'run' ? node.fires : null,
});

/** The rule as the manual states it, with no thought for cost. */
function expectedToRun(nodes) {
  const ran = new Map([['n0', nodes[0].fires]]);
  for (const node of nodes)
    if (node.inputs.some(({ from, port }) => ran.get(from) === port)) ran.set(node.name, node.fires);
  return [...ran.keys()].sort();
}

test('in whatever order steps end, each node is decided once, after its inputs, and as the rule says', () => {
  fc.assert(
    fc.property(scenarios, fc.infiniteStream(fc.nat()), ({ nodes, graph }, picks) => {
      const frame = new Frame(graph, START);
      const [underWay, decided] = [[], []];
      while (!frame.finished) {
        for (let decision = frame.takeDecision(); decision; decision = frame.takeDecision()) {
          expect(decision.node.inputs.every(({ from }) => frame.steps.get(from).status !== 'running')).toBe(
            true,
          );
          decided.push(decision);
          underWay.push(decision);
          frame.put(decision.node, { node: decision.node.name, status: 'running', port: null });
        }
        const [{ node, action }] = underWay.splice(picks.next().value % underWay.length, 1);
        frame.put(node, settled(node, action));
      }
      expect(decided.map(({ node }) => node.name).sort()).toEqual(nodes.map(({ name }) => name).sort());
      expect(
        decided
          .filter(({ action }) => action === 'run')
          .map(({ node }) => node.name)
          .sort(),
      ).toEqual(expectedToRun(nodes));
    }),
    { numRuns: 300 },
  );
});

test('a frame rebuilt from its steps at any point decides the same thing next', () => {
  fc.assert(
    fc.property(scenarios, ({ graph }) => {
      const frame = new Frame(graph, START);
      while (!frame.finished) {
        const rebuilt = new Frame(graph, START, frame.steps.values()).takeDecision();
        const { node, action } = frame.takeDecision();
        expect([rebuilt.node.name, rebuilt.action]).toEqual([node.name, action]);
        frame.put(node, settled(node, action));
      }
    }),
  );
});

test('planning after a step looks at its neighbours only, however many steps came before', () => {
  const lookUps = (length) => {
    let count = 0;
    const steps = new Map(
      Array.from({ length }, (_, at) => [`n${at}`, { status: 'completed', port: 'default' }]),
    );
    const counting = new Proxy(steps, {
      get(target, member) {
        count++;
        return target[member].bind(target);
      },
    });
    const next = { name: 'next', inputs: [{ from: `n${length - 1}`, port: 'default' }] };
    expect(plan([next], counting)).toEqual([{ node: next, action: 'run' }]);
    return count;
  };
  expect(lookUps(10_000)).toBe(lookUps(2));
});
