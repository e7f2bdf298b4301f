import type { Command } from 'commander';
import { lazy } from '../lazy.js';

const connections = () => import('../connections.js');

export function register(program: Command): void {
  const group = program.command('connections').description('manage the credentials of outside services');
  const settings = ['--settings <json>', 'JSON, or @FILE to keep secrets out of the history'] as const;

  group
    .command('list', { isDefault: true })
    .description('list the connections, without their secrets')
    .option('--json', 'one connection a line')
    .action(lazy(connections, 'list'));
  group
    .command('create <name>')
    .description('create a connection')
    .requiredOption('--type <type>', 'such as http, smtp or imap')
    .requiredOption(...settings)
    .action(lazy(connections, 'create', { createsData: true }));
  group
    .command('update <connection>')
    .description("replace a connection's settings, keeping a secret that is left out")
    .requiredOption(...settings)
    .action(lazy(connections, 'update'));
}
