import { type Command, Option } from 'commander';
import { KEY_ROLES, type KeyRole } from '../../api/accounts.js';
import { name as keyName } from '../../api/common.js';
import { usageError } from '../exit.js';
import { withSession } from '../session.js';
import { shortTime, table } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';

const keys = () => import('../../accounts/keys.js');
const auditLog = () => import('../../audit/audit.js');

export function register(program: Command): void {
  const group = program.command('keys').description('manage API keys and the secret that signs callbacks');
  group.command('list').description('list the API keys').option('--json', 'one key a line').action(list);
  group
    .command('create')
    .description('create an API key and print it, this once')
    .argument('<name>', 'what it is for')
    .addOption(new Option('--role <role>', 'what it may do').choices(KEY_ROLES).default('member'))
    .action(create);
  group.command('revoke').description('revoke an API key').argument('<id>', 'as listed').action(revoke);
  group
    .command('signing')
    .description('print the secrets that sign callbacks, newest first')
    .option('--rotate', 'make a new one first; the old one also signs for a day')
    .action(signing);
}

function list({ json }: { json?: boolean }, command: Command): Promise<void> {
  return withSession(command, {}, async ({ app, workspaceId }) => {
    const all = await (await keys()).listKeys(app.db.read, workspaceId);
    const rows = all.map((key) => [key.id, key.name, key.role, `${key.prefix}…`, shortTime(key.createdAt)]);
    if (json) for (const key of all) await printJson(key);
    else if (all.length === 0) note('There are no API keys. Make one with: sheaf keys create NAME');
    else await print(table(['Id', 'Name', 'Role', 'Key', 'Created'], rows));
  });
}

function create(given: string, { role }: { role: KeyRole }, command: Command): Promise<void> {
  const name = keyName.safeParse(given).data;
  if (name === undefined) throw usageError("A key's name must be 1 to 200 characters long.");
  return withSession(command, { createsData: true }, async ({ app, workspaceId }) => {
    const [{ createKey }, { commandLine }] = [await keys(), await auditLog()];
    const { key } = await app.db.transaction((tx) =>
      createKey(tx, app.clock, commandLine(workspaceId), { name, role }),
    );
    note(`Created the ${role} key "${name}". Keep it now: it is never shown again.`);
    await print(key);
  });
}

function revoke(id: string, _: unknown, command: Command): Promise<void> {
  return withSession(command, {}, async ({ app, workspaceId }) => {
    await (await keys()).revokeKey(app, (await auditLog()).commandLine(workspaceId), id);
    note('The key is revoked.');
  });
}

function signing({ rotate }: { rotate?: boolean }, command: Command): Promise<void> {
  return withSession(command, { createsData: true }, async ({ app, workspaceId }) => {
    if (rotate) {
      const { audit, commandLine } = await auditLog();
      await app.db.transaction(async (tx) => {
        await app.signingKeys.rotate(tx, workspaceId);
        await audit(tx, app.clock, commandLine(workspaceId), 'signingKey.rotate', {
          id: workspaceId,
          name: 'Signing key',
        });
      });
    }
    await print(await app.signingKeys.active(workspaceId));
  });
}
