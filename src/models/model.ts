import type { Connections } from '../connections/connections.js';
import { SheafError } from '../core/errors.js';
import type { Network } from '../net/network.js';
import type { ModelSettings } from './providers.js';

export interface ModelServices {
  connections: Connections;
  network: Network;
}

/** A model connection, opened. It holds the key, so it must not be journalled or logged. */
export interface Model {
  settings: ModelSettings;
  network: Network;
}

const NO_MODEL =
  'No language model is set up. Add a connection of the type Model under Settings, Connections, ' +
  'and name it here or make it the default.';

/** The connection with this id or name, or else the workspace's default model, if it has one. */
export async function findModel(
  { connections, network }: ModelServices,
  workspaceId: string,
  reference: string | undefined,
): Promise<Model | undefined> {
  const connection = await (reference === undefined
    ? connections.defaultModel(workspaceId)
    : connections.get(workspaceId, reference));
  return connection && { settings: await connections.open(workspaceId, connection.id, 'model'), network };
}

export async function requireModel(...search: Parameters<typeof findModel>): Promise<Model> {
  const model = await findModel(...search);
  if (model) return model;
  throw new SheafError('no_model', NO_MODEL);
}
