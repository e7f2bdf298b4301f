import { SheafError } from '../../core/errors.js';
import { isObject, type Json } from '../../core/json.js';
import { ERROR_PORT } from '../../definition/file.js';
import type { NodeDefinition, NodeRegistry, Result } from '../../engine/node.js';
import type { RunFacts } from '../../engine/outside-context.js';
import type { Services } from '../../engine/services.js';
import type { Mock, Script } from './cases.js';

export interface Stage {
  mocks: Script<Mock>;
  /** What a case calls this node. */
  nameOf(run: RunFacts, node: string): string;
  /** What each outside step would have sent, in order. */
  requests: Map<string, Json[]>;
}

/**
 * The nodes as a test runs them. A mocked outside step still renders its request, so a changed mapping shows.
 * One that is not mocked does its work with no network and no connections.
 */
export function withStandIns(nodes: NodeRegistry, stage: Stage): NodeRegistry {
  return new Map([...nodes].map(([type, node]) => [type, standInFor(node, stage)]));
}

function standInFor(node: NodeDefinition, stage: Stage): NodeDefinition {
  if (node.kind === 'loop') return node;
  if (node.kind === 'local') {
    return {
      ...node,
      run: (context) => mocked(stage, stage.nameOf(context.run, context.node)) ?? node.run(context),
    };
  }
  return {
    ...node,
    shortcut(request, context) {
      const name = stage.nameOf(context.run, context.node);
      if (!stage.requests.has(name)) stage.requests.set(name, []);
      stage.requests.get(name)?.push(JSON.parse(JSON.stringify(request ?? null), openJsonText));
      return mocked(stage, name) ?? node.shortcut?.(request, context);
    },
    perform: (request, context) =>
      node.perform(request, { ...context, services: cutOff(context.services, context.node) }),
  };
}

/** A body is rendered to text before it is journalled. As data, a case can expect its fields one by one. */
function openJsonText(_: string, value: unknown): unknown {
  if (typeof value !== 'string' || !/^[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function mocked({ mocks }: Stage, name: string): Result | undefined {
  if (!mocks.has(name)) return undefined;
  const mock = mocks.next(name);
  if (!mock) throw new SheafError('mock_missing', `"${name}" ran more often than the case has mocks for it.`);
  const { payload = null, metadata, port } = mock;
  if (port !== ERROR_PORT) return { payload, metadata, port };
  const { code = 'mock_failure', message = 'The mock fails this step.' } = isObject(payload) ? payload : {};
  throw new SheafError(String(code), String(message));
}

function cutOff(services: Services, node: string): Services {
  const refuse = () => {
    throw new SheafError('outside_call', `A test makes no outside call. Give "${node}" a mock.`);
  };
  const network = new Proxy(services.network, { get: refuse });
  return {
    ...services,
    network,
    connections: Object.assign(Object.create(services.connections), { open: refuse }),
  };
}
