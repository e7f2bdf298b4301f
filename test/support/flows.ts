/** A workflow whose nodes follow a webhook named `start`, one after another unless they say otherwise. */
export function chain(nodes, rest = {}) {
  const all = { start: { type: 'webhook' } };
  for (const [name, node] of Object.entries(nodes)) {
    all[name] = { after: Object.keys(all).at(-1), ...node };
  }
  return { sheaf: 1, name: 'test', nodes: all, ...rest };
}

/** Loop body nodes that follow one another. */
export function body(nodes) {
  const names = Object.keys(nodes);
  return Object.fromEntries(
    names.map((name, at) => [name, { ...(at > 0 && { after: names[at - 1] }), ...nodes[name] }]),
  );
}

export const node = (type, config = {}, rest = {}) => ({ type, config, ...rest });
export const values = (given, rest = {}) => node('variable', { values: given }, rest);
export const loop = (source, nodes, config = {}, rest = {}) =>
  node('loop', { source, ...config }, { body: body(nodes), ...rest });

/** These three use the store `s` and the key `k` unless told otherwise. */
export const set = (value, config = {}, rest = {}) =>
  node('store', { mode: 'set', store: 's', key: 'k', value, ...config }, rest);
export const get = (config = {}, rest = {}) =>
  node('store', { mode: 'get', store: 's', key: 'k', operation: 'latest', ...config }, rest);
export const save = (data, config = {}, rest = {}) =>
  node('saveToStore', { store: 's', key: 'k', data, ...config }, rest);

/** The `stores` of a file that declares `s`. */
export function withStore(properties = {}, { retention, ...schema } = {}) {
  return {
    stores: { s: { schema: { type: 'object', properties, ...schema }, ...(retention && { retention }) } },
  };
}

export const step = (run, name) => run.steps.find((candidate) => candidate.node === name);
export const statuses = (run) => Object.fromEntries(run.steps.map(({ node, status }) => [node, status]));
