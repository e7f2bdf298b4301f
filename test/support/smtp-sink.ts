import { once } from 'node:events';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

const refusal = (responseCode, message) =>
  responseCode && Object.assign(new Error(message), { responseCode });

/**
 * A real SMTP server on loopback that keeps what it is sent, parsed, in `mails`. `settings` are those of a connection
 * to it. `refuse(mail, count)` and `refuseRecipient(address)` may give a reply code. Refused mails are kept too.
 */
export async function smtpSink({ login, refuse = () => undefined, refuseRecipient = () => undefined } = {}) {
  const mails = [];
  const server = new SMTPServer({
    authOptional: !login,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 10,
    logger: false,
    onAuth({ username, password }, _session, done) {
      if (username === login?.username && password === login?.password) done(null, { user: username });
      else done(refusal(535, `Wrong password: ${password}`));
    },
    onRcptTo: ({ address }, _session, done) => done(refusal(refuseRecipient(address), 'No such mailbox')),
    async onData(stream, { envelope }, done) {
      const raw = Buffer.concat(await stream.toArray());
      const recipients = envelope.rcptTo.map(({ address }) => address);
      const mail = { ...(await PostalMime.parse(raw)), raw: raw.toString(), recipients };
      mails.push(mail);
      done(refusal(refuse(mail, mails.length), 'Not now'));
    },
  });
  // A client that hangs up is reported here, and is no fault of the sink's.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(close);
  const { port } = server.server.address();
  const settings = { host: '127.0.0.1', port, security: 'none', from: 'Sheaf <sheaf@example.com>', ...login };
  return { port, host: `127.0.0.1:${port}`, settings, mails, close };
}
