import { registryOf } from '../engine/node.js';
import { businessCentralNode } from './connectors/business-central.js';
import { quickbooksNode } from './connectors/quickbooks.js';
import { getFromStoreNode } from './data/get-from-store.js';
import { httpNode } from './data/http.js';
import { matchNode } from './data/match.js';
import { promptNode } from './data/prompt.js';
import { reconcileNode } from './data/reconcile.js';
import { saveToStoreNode } from './data/save-to-store.js';
import { storeNode } from './data/store.js';
import { transformNode } from './data/transform.js';
import { validationNode } from './data/validation.js';
import { variableNode } from './data/variable.js';
import { classifyNode } from './documents/classify.js';
import { extractNode } from './documents/extract.js';
import { filterNode } from './documents/filter.js';
import { parseNode } from './documents/parse.js';
import { splitNode } from './documents/split.js';
import { callWorkflowNode } from './flow/call-workflow.js';
import { correlateNode } from './flow/correlate.js';
import { ifNode } from './flow/if.js';
import { loopNode } from './flow/loop.js';
import { loopUntilNode } from './flow/loop-until.js';
import { mergeNode } from './flow/merge.js';
import { retryFromNode } from './flow/retry-from.js';
import { reviewNode } from './flow/review.js';
import { switchNode } from './flow/switch.js';
import { waitNode } from './flow/wait.js';
import { callbackNode } from './outputs/callback.js';
import { downloadNode } from './outputs/download.js';
import { emailOutputNode } from './outputs/email-output.js';
import { forwardOutputNode } from './outputs/forward-output.js';
import { emailNode } from './triggers/email.js';
import { forwardNode } from './triggers/forward.js';
import { scheduleNode } from './triggers/schedule.js';
import { uploadNode } from './triggers/upload.js';
import { webhookNode } from './triggers/webhook.js';

/** Every node type, in the order of the palette and the reference. */
export const NODES = registryOf([
  uploadNode,
  webhookNode,
  emailNode,
  forwardNode,
  scheduleNode,

  parseNode,
  extractNode,
  classifyNode,
  filterNode,
  splitNode,

  storeNode,
  getFromStoreNode,
  saveToStoreNode,

  ifNode,
  switchNode,
  mergeNode,
  loopNode,
  loopUntilNode,
  waitNode,
  reviewNode,
  correlateNode,
  callWorkflowNode,
  retryFromNode,

  variableNode,
  transformNode,
  validationNode,
  reconcileNode,
  matchNode,
  httpNode,
  promptNode,

  quickbooksNode,
  businessCentralNode,

  downloadNode,
  callbackNode,
  emailOutputNode,
  forwardOutputNode,
]);
