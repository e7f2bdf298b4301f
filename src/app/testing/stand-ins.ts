import { SheafError } from '../../core/errors.js';
import { isObject, type Json } from '../../core/json.js';
import { ERROR_PORT } from '../../definition/file.js';
import type { NodeDefinition, NodeRegistry, Result } from '../../engine/node.js';
import type { RunFacts } from '../../engine/outside-context.js';
import type { Services } from '../../engine/services.js';
import type { Scope } from '../../expressions/scope.js';
import { Template } from '../../expressions/template.js';
import type { Mock, Script } from './cases.js';

export interface Stage {
  mocks: Script<Mock>;
  /** What a case calls this node. */
  nameOf(run: RunFacts, node: string): string;
  /** What each outside or mocked step was asked, in order. */
  requests: Map<string, Json[]>;
}

/**
 * The nodes as a test runs them. A mocked step still renders its request, so a changed mapping shows.
 * An outside step that is not mocked does its work with no network and no connections.
 */
export function withStandIns(nodes: NodeRegistry, stage: Stage): NodeRegistry {
  return new Map([...nodes].map(([type, node]) => [type, standInFor(node, stage)]));
}

function standInFor(node: NodeDefinition, stage: Stage): NodeDefinition {
  if (node.kind === 'loop') return node;
  if (node.kind === 'local') {
    return {
      ...node,
      run(context) {
        const name = stage.nameOf(context.run, context.node);
        if (stage.mocks.has(name)) noteRequest(stage, name, rendered(context.config, context.scope));
        return mocked(stage, name) ?? node.run(context);
      },
    };
  }
  return {
    ...node,
    shortcut(request, context) {
      const name = stage.nameOf(context.run, context.node);
      noteRequest(stage, name, request);
      return mocked(stage, name) ?? node.shortcut?.(request, context);
    },
    perform: (request, context) =>
      node.perform(request, { ...context, services: cutOff(context.services, context.node) }),
  };
}

function noteRequest({ requests }: Stage, name: string, request: unknown): void {
  if (!requests.has(name)) requests.set(name, []);
  requests.get(name)?.push(JSON.parse(JSON.stringify(request ?? null), openJsonText));
}

/** What the templates of a config give. It stands for the request of a local step, which prepares none. */
function rendered(config: unknown, scope: Scope): unknown {
  if (config instanceof Template) return renderedIfPossible(config, scope);
  if (Array.isArray(config)) {
    const items = config.map((item) => rendered(item, scope));
    return items.some((item) => item !== undefined) ? items : undefined;
  }
  if (!isObject(config)) return undefined;
  const fields = Object.entries(config).map(([field, value]) => [field, rendered(value, scope)]);
  return fields.some(([, value]) => value !== undefined) ? Object.fromEntries(fields) : undefined;
}

/** A node need not use each of its templates, so one that cannot be rendered is no failure. */
function renderedIfPossible(template: Template, scope: Scope): Json {
  try {
    return template.render(scope);
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return { error: error.code };
  }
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
