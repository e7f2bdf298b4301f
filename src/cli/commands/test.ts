import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('test')
    .description('run workflow tests, each on throwaway data and with no outside call')
    .argument('[paths...]', 'test files, or folders to search for *.test.yaml', ['.'])
    .option('--junit <file>', 'also write the results as JUnit XML')
    .action(async (paths: string[], options: { junit?: string }) => {
      const { runTests } = await import('../testing/run-tests.js');
      process.exitCode = await runTests(paths, options);
    });
}
