import type { Command } from 'commander';
import { type Session, type SessionOptions, withSession } from './session.js';

type Handler = (session: Session, ...args: never[]) => Promise<void>;

/**
 * An action whose code is loaded only when it is called. The handler gets an open session, then the command's
 * arguments, then its options.
 */
export function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Handler>>,
  name: Name,
  options: SessionOptions = {},
) {
  return async function (this: Command): Promise<void> {
    const handler = (await load())[name];
    const args = [...this.processedArgs, this.opts()] as never[];
    await withSession(this, options, (session) => handler(session, ...args));
  };
}
