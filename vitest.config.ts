import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'web/src/**/*.test.ts', 'test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/seed.ts'],
    // No test is timed. These only end one that hangs, and leave room for a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
