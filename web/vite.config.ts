import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  build: {
    // An inlined file would be a data: address, which the content security policy refuses to fetch.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      // Libraries mark their files "use client" for server rendering, which this app does not use.
      onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log),
    },
  },
  // For `npx vite web`, beside a running `sheaf serve`.
  server: { proxy: { '/api': 'http://127.0.0.1:4800' } },
});
