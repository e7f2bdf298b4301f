import type { MailServices } from '../connections/mail.js';
import type { Probe } from '../connections/probe.js';

export async function testModel(_services: MailServices, _workspaceId: string, _id: string): Promise<Probe> {
  return { ok: false, message: 'Not built yet.' };
}
