import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ImapFlow } from 'imapflow';
import { findProgram, freePort } from './programs.js';

export const IMAP_PASSWORD = 'a password for every mailbox';

/** Version 2.4 has another configuration language. */
export function findDovecot() {
  const program = findProgram('dovecot', ['/usr/sbin', '/usr/local/sbin']);
  const version = program && execFileSync(program, ['--version'], { encoding: 'utf8' });
  return version?.startsWith('2.3') ? program : undefined;
}

/** Dovecot keeps no mail as root, so root runs it as the users that its package made. */
function serverUsers() {
  const isRoot = process.getuid?.() === 0;
  const user = isRoot ? 'dovecot' : os.userInfo().username;
  const id = (flag: string) => execFileSync('id', [flag, user], { encoding: 'utf8' }).trim();
  return {
    user,
    login: isRoot ? 'dovenull' : user,
    group: id('-gn'),
    uid: Number(id('-u')),
    gid: Number(id('-g')),
  };
}

function configuration(folder: string, port: number, { user, login, group, uid, gid }) {
  return `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
# The password file also judges tokens, so IMAP_PASSWORD is the one that is good.
auth_mechanisms = plain xoauth2
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${login}
first_valid_uid = ${uid}
mail_location = maildir:~/mail
passdb {
  driver = passwd-file
  args = ${folder}/users
}
userdb {
  driver = static
  args = uid=${uid} gid=${gid} home=${folder}/home/%u
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;
}

/** A real IMAP server in a folder of its own, on a free port of loopback. It has the users user0 to user99. */
export async function startDovecot(program: string) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-dovecot-'));
  const port = await freePort();
  const users = serverUsers();
  fs.chmodSync(folder, 0o755);
  fs.mkdirSync(`${folder}/home`);
  fs.chownSync(`${folder}/home`, users.uid, users.gid);
  const accounts = Array.from({ length: 100 }, (_, at) => `user${at}:{PLAIN}${IMAP_PASSWORD}\n`);
  fs.writeFileSync(`${folder}/users`, accounts.join(''));
  fs.writeFileSync(`${folder}/dovecot.conf`, configuration(folder, port, users));
  const server = spawn(program, ['-F', '-c', `${folder}/dovecot.conf`], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(server, 'exit');
  let usersTaken = 0;

  /** Does something in a mailbox as its owner would, with a mail program. */
  async function as<T>(user: string, work: (client: ImapFlow) => Promise<T>): Promise<T> {
    const auth = { user, pass: IMAP_PASSWORD };
    const client = new ImapFlow({ host: '127.0.0.1', port, secure: false, auth, logger: false });
    client.on('error', () => {});
    await client.connect();
    return work(client).finally(() => client.logout());
  }

  for (;;) {
    const refusal = await as('user0', async () => undefined).catch((error) => error);
    if (!refusal) break;
    if (refusal.code !== 'ECONNREFUSED' || server.exitCode !== null) {
      server.kill();
      throw new Error(`Dovecot did not start. See ${folder}/log.`, { cause: refusal });
    }
    await sleep(20);
  }

  return {
    port,
    as,
    newUser: () => `user${++usersTaken}`,
    /** How often a user has signed in. */
    logins: (user: string, method = '') =>
      fs.readFileSync(`${folder}/log`, 'utf8').split(`Login: user=<${user}>, method=${method}`).length - 1,
    async stop() {
      server.kill();
      await exited;
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
