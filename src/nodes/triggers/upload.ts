import { defineNode } from '../../engine/node.js';
import { admitFile, fileRules } from './file-rules.js';

export const uploadNode = defineNode({
  type: 'upload',
  kind: 'local',
  category: 'trigger',
  label: 'Upload',
  description:
    "Starts a run for each file from the web app, the command line or the API. The file is the run's document, and the payload is any input that came with it.",
  config: fileRules,
  run: admitFile,
});
