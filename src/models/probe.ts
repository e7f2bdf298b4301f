import type { MailServices } from '../connections/mail.js';
import type { Probe } from '../connections/probe.js';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { askModel } from './ask.js';
import { requireModel } from './model.js';

const QUESTION = {
  instructions: 'This is a test of the connection.',
  text: 'Set "ready" to true.',
  schema: { type: 'object', properties: { ready: { type: 'boolean' } }, required: ['ready'] },
  timeoutMs: 60 * SECOND,
};

/** Asks one short question that holds no data. A failure is an answer, not an error. */
export async function testModel(services: MailServices, workspaceId: string, id: string): Promise<Probe> {
  const model = await requireModel(services, workspaceId, id);
  try {
    await askModel(model, QUESTION);
    return { ok: true, message: `${model.settings.model} answered, and kept to the schema.` };
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return { ok: false, message: error.message };
  }
}
