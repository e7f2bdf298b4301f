import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer, type SMTPServerDataStream, type SMTPServerEnvelope } from 'smtp-server';
import type { App } from '../../app/app.js';
import { SECOND } from '../../core/clock.js';
import { messageOf, SheafError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import { isAddressOf, mailDomainOf } from './addresses.js';
import { deliver, type Recipient, refuseTooLarge } from './deliver.js';
import { faultFields } from './faults.js';
import { isTooLarge, MESSAGE_BYTES, receiveMessage, TOO_LARGE } from './message.js';
import type { TriggerIndex } from './triggers.js';

const MOST_CLIENTS = 50;
const CLOSE_GRACE_MS = 2 * SECOND;

/** With a 4xx code the sender keeps the message and tries again. With a 5xx code it tells the author. */
class Refusal extends Error {
  constructor(
    readonly responseCode: number,
    message: string,
  ) {
    super(message);
  }
}

const tryLater = () => new Refusal(451, 'The message could not be taken in just now. Try again later.');

/** Takes mail for workflows' addresses and for nobody else. It has no way to send any on. */
export class SmtpListener {
  private readonly server: SMTPServer;
  private readonly answering = new Set<Promise<void>>();

  constructor(
    private readonly app: App,
    private readonly index: TriggerIndex,
  ) {
    this.server = new SMTPServer({
      name: mailDomainOf(app),
      size: MESSAGE_BYTES,
      maxClients: MOST_CLIENTS,
      closeTimeout: CLOSE_GRACE_MS,
      disableReverseLookup: true,
      // Without a certificate of ours, STARTTLS would use the library's, whose private key is public.
      disabledCommands: ['AUTH', 'STARTTLS'],
      onRcptTo: ({ address }, _session, reply) => this.answer(this.recipients([address]), reply),
      onData: (stream, { envelope }, reply) => {
        // A refusal can be sent only after the sender has finished, so the rest is read and dropped.
        const taken = this.take(stream, envelope).finally(() => stream.resume());
        this.answer(taken, reply);
      },
    });
  }

  /** Gives the port, which the system picks if 0 is asked for. */
  async listen(host: string, port: number): Promise<number> {
    this.server.on('error', (error) => this.app.log.warn(faultFields(error), 'An SMTP connection failed'));
    try {
      const listener = this.server.listen(port, host);
      await once(listener, 'listening');
      return (listener.address() as AddressInfo).port;
    } catch (cause) {
      const message = `Sheaf cannot listen for mail on ${host}:${port} (${messageOf(cause)}). Choose another --smtp-port.`;
      throw new SheafError('port_unavailable', message, { cause });
    }
  }

  async stop(): Promise<void> {
    await new Promise<void>((resolve) => this.server.close(resolve));
    await Promise.all(this.answering);
  }

  /** Whatever goes wrong on our side, the sender is told to try again. */
  private answer(work: Promise<unknown>, reply: (error?: Error) => void): void {
    const answered = work
      .then(
        () => reply(),
        (error) => {
          if (error instanceof Refusal) return reply(error);
          this.app.log.warn(faultFields(error), 'A message was not taken in, and is left with its sender');
          reply(tryLater());
        },
      )
      .finally(() => this.answering.delete(answered));
    this.answering.add(answered);
  }

  private async recipients(addresses: string[]): Promise<Recipient[]> {
    const found = (await this.index.all(this.app.db.read)).filter(
      ({ workflow, email }) =>
        email.length > 0 && addresses.some((address) => isAddressOf(this.app, workflow, address)),
    );
    if (found.length === 0) throw new Refusal(550, 'No workflow takes mail at this address.');
    if (found.some(({ workflow }) => workflow.paused)) {
      throw new Refusal(450, 'The workflow at this address is paused. Try again later.');
    }
    return found.map(({ workflow, email }) => {
      const withoutMailbox = email.filter(({ config }) => config.connection === undefined);
      return { workflow, triggers: withoutMailbox.length > 0 ? withoutMailbox : email };
    });
  }

  private async take(stream: SMTPServerDataStream, { mailFrom, rcptTo }: SMTPServerEnvelope): Promise<void> {
    const recipients = await this.recipients(rcptTo.map(({ address }) => address));
    const sender = mailFrom ? mailFrom.address : '';
    const message = await this.receive(stream, sender || null, recipients);
    const statuses: string[] = [];
    for (const recipient of recipients) statuses.push((await deliver(this.app, recipient, message)).status);
    // One reply covers all recipients. When the message comes again, those that took it start nothing new.
    if (statuses.includes('deferred')) throw tryLater();
    if (!statuses.includes('accepted'))
      throw new Refusal(550, 'This address takes no mail from this sender.');
  }

  private async receive(stream: SMTPServerDataStream, sender: string | null, recipients: Recipient[]) {
    try {
      return await receiveMessage(this.app, stream.iterator({ destroyOnReturn: false }), {
        via: 'smtp',
        sender,
      });
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      const known = {
        fingerprint: newId(),
        via: 'smtp',
        messageId: null,
        from: sender,
        subject: '',
      } as const;
      for (const { workflow } of recipients) await refuseTooLarge(this.app, workflow, known);
      throw new Refusal(552, TOO_LARGE);
    }
  }
}
