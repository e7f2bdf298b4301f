import type { App } from '../../app/app.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';

const SLUG_LENGTH = 30;
const TOKEN_BYTES = 12;

/** The slug is there for people. Only the token, which takes the secret key to make, finds the workflow. */
export function mailAddressOf(app: App, workflow: WorkflowRow): string {
  const label = workflow.slug.replace(/[^a-z0-9-]/g, '').slice(0, SLUG_LENGTH);
  const localPart = `${label}-${tokenOf(app, workflow)}`.replace(/-+/g, '-').replace(/^-/, '');
  return `${localPart}@${mailDomainOf(app)}`;
}

export function mailDomainOf({ settings }: App): string {
  const domain = settings.mailDomain ?? (settings.publicUrl && new URL(settings.publicUrl).hostname);
  return domain?.toLowerCase() ?? 'localhost';
}

/** The domain is not compared, since a mail server in front may pass mail on under any name for this host. */
export function isAddressOf(app: App, workflow: WorkflowRow, address: string): boolean {
  const [localPart = ''] = address.toLowerCase().split(/[+@]/);
  return localPart.split('-').at(-1) === tokenOf(app, workflow);
}

/** In hexadecimal, because mail servers do not keep letter case. */
function tokenOf({ vault }: App, workflow: WorkflowRow): string {
  return Buffer.from(vault.digest(`mail address:${workflow.id}`), 'base64url').toString(
    'hex',
    0,
    TOKEN_BYTES,
  );
}
