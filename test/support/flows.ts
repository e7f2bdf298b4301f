type Fields = Record<string, unknown>;
type Nodes = Record<string, object>;

/** A workflow whose nodes follow a webhook named `start`, one after another unless they say otherwise. */
export function chain(nodes: Nodes, rest: Fields = {}) {
  const all: Nodes = { start: { type: 'webhook' } };
  for (const [name, node] of Object.entries(nodes)) {
    all[name] = { after: Object.keys(all).at(-1), ...node };
  }
  return { sheaf: 1, name: 'test', nodes: all, ...rest };
}

/** Loop body nodes that follow one another. */
export function body(nodes: Nodes) {
  const names = Object.keys(nodes);
  return Object.fromEntries(
    names.map((name, at) => [name, { ...(at > 0 && { after: names[at - 1] }), ...nodes[name] }]),
  );
}

export const node = (type: string, config: Fields = {}, rest: Fields = {}) => ({ type, config, ...rest });
export const values = (given: Fields, rest: Fields = {}) => node('variable', { values: given }, rest);
export const loop = (source: string, nodes: Nodes, config: Fields = {}, rest: Fields = {}) =>
  node('loop', { source, ...config }, { body: body(nodes), ...rest });

/** These three use the store `s` and the key `k` unless told otherwise. */
export const set = (value: unknown, config: Fields = {}, rest: Fields = {}) =>
  node('store', { mode: 'set', store: 's', key: 'k', value, ...config }, rest);
export const get = (config: Fields = {}, rest: Fields = {}) =>
  node('store', { mode: 'get', store: 's', key: 'k', operation: 'latest', ...config }, rest);
export const save = (data: unknown, config: Fields = {}, rest: Fields = {}) =>
  node('saveToStore', { store: 's', key: 'k', data, ...config }, rest);

/** The `stores` of a file that declares `s`. */
export function withStore(properties: Fields = {}, { retention, ...schema }: Fields = {}) {
  return {
    stores: { s: { schema: { type: 'object', properties, ...schema }, ...(retention ? { retention } : {}) } },
  };
}

type Run = { steps: { node: string; status: string }[] };

export const step = (run: Run, name: string) => run.steps.find((candidate) => candidate.node === name);
export const statuses = (run: Run) => Object.fromEntries(run.steps.map(({ node, status }) => [node, status]));
