import { type Command, Option } from 'commander';
import { email as emailAddress, ROLES, type Role } from '../../api/accounts.js';
import { usageError } from '../exit.js';
import { type Session, withSession } from '../session.js';
import { table } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';

export function register(program: Command): void {
  const group = program.command('users').description('list people, invite them, and let them back in');
  group
    .command('list')
    .description("list the workspace's members")
    .option('--json', 'one member a line')
    .action(list);
  group
    .command('invite')
    .description('print a link that lets someone join')
    .argument('<email>')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('member'))
    .action(inviteUser);
  group
    .command('reset')
    .description('print a link that sets a new password')
    .argument('<email>')
    .action(reset);
}

function list({ json }: { json?: boolean }, command: Command): Promise<void> {
  return withSession(command, {}, async ({ app, workspaceId }) => {
    const { listMembers } = await import('../../accounts/members.js');
    const members = await listMembers(app.db.read, workspaceId);
    if (json) for (const member of members) await printJson(member);
    else if (members.length === 0)
      note('There are no members. sheaf serve prints a link that makes the first.');
    else
      await print(
        table(
          ['E-mail', 'Name', 'Role'],
          members.map(({ email, name, role }) => [email, name, role]),
        ),
      );
  });
}

function inviteUser(given: string, { role }: { role: Role }, command: Command): Promise<void> {
  const email = emailAddress.safeParse(given).data;
  if (email === undefined) throw usageError(`"${given}" is not an e-mail address.`);
  return withSession(command, { createsData: true }, async (session) => {
    const { invite } = await import('../../accounts/invitations.js');
    const { commandLine } = await import('../../audit/audit.js');
    const { token } = await invite(session.app, commandLine(session.workspaceId), { email, role });
    await printLink(session, `/invite?token=${token}`, 'seven days');
  });
}

function reset(email: string, _: unknown, command: Command): Promise<void> {
  return withSession(command, {}, async (session) => {
    const { issueResetToken } = await import('../../accounts/password-links.js');
    await printLink(session, `/reset?token=${await issueResetToken(session.app, email)}`, 'a day');
  });
}

async function printLink({ app }: Session, path: string, lifetime: string): Promise<void> {
  const hint = app.settings.publicUrl ? '' : ' If the server has another address, put that in its place.';
  note(`This link works once, within ${lifetime}.${hint}`);
  await print(app.links.base + path);
}
