import { type Command, InvalidArgumentError } from 'commander';
import type { ServeOptions } from '../../server/serve.js';
import { watchForInterrupt } from '../interrupt.js';
import { settingsOf } from '../session.js';
import { print } from '../terminal/output.js';

export function register(program: Command): void {
  program
    .command('serve')
    .description('start the API, the web app and the worker')
    .argument('[flows...]', 'workflow files to apply first')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on', portNumber, 4800)
    .option('--smtp-port <port>', 'also take mail for Email triggers on this port', portNumber)
    .option('--log-requests', 'log a line for each request')
    .action(serve);
}

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port from 1 to 65535, or 0 for any that is free.');
}

async function serve(flows: string[], options: ServeOptions, command: Command): Promise<void> {
  const interrupted = watchForInterrupt();
  const { serveUntil } = await import('../../server/serve.js');
  await serveUntil(interrupted, settingsOf(command), options, {
    async prepare(app) {
      if (flows.length === 0) return;
      const { getWorkspace } = await import('../../accounts/workspaces.js');
      const { readWorkflowFiles, saveFiles, withoutTests } = await import('../workflow-files.js');
      const { id: workspaceId } = await getWorkspace(app.db.read, command.optsWithGlobals().workspace);
      await saveFiles({ app, workspaceId }, readWorkflowFiles(withoutTests(flows)), {
        createStores: true,
        activate: true,
      });
    },
    // The link goes to standard output, and so stays out of the log.
    ready({ origin, setupLink }) {
      print(`Sheaf is listening on ${origin}`);
      if (setupLink) print(`Make the first admin with this link, which works once:\n${setupLink}`);
    },
  });
}
