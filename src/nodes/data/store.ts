import { z } from 'zod';
import { defineNode } from '../../engine/node.js';
import { get, getConfig, getFaults } from './store/get.js';
import { list, listConfig } from './store/list.js';
import { windowFaults } from './store/window.js';
import { deleteConfig, remove, set, setConfig, writeFaults } from './store/write.js';

export const storeNode = defineNode({
  type: 'store',
  kind: 'local',
  category: 'action',
  label: 'Store',
  description:
    'Keeps a series of entries under each key, across runs and workflows. Set gives true (false if a retry had nothing new to write), Get the entry, list or number, Delete how many went, and List entries across keys, oldest first.',
  inDryRun: 'Set checks and shows the value, and Delete counts; neither changes the store.',
  config: z.discriminatedUnion('mode', [setConfig, getConfig, deleteConfig, listConfig]),
  check(config, surroundings) {
    if (config.mode === 'get') return getFaults(config, surroundings);
    return config.mode === 'list' ? windowFaults(config.window) : writeFaults(config);
  },
  async run(context) {
    const { config } = context;
    const writer = await context.openStore(config.store);
    switch (config.mode) {
      case 'set':
        return await set(context, config, writer);
      case 'get':
        return await get(context, config, writer);
      case 'delete':
        return await remove(context, config, writer);
      case 'list':
        return await list(context, config, writer);
    }
  },
});
