const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Turns the first Ctrl-C or SIGTERM into a request to stop. A second one ends the process at once. */
export function watchForInterrupt(): AbortSignal {
  const controller = new AbortController();
  const interrupt = () => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return controller.signal;
}
