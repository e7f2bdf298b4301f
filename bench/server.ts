import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chain, node } from '../test/support/flows.js';
import { PRICE_CHECKS, PRICE_WATCH, sendOrders } from './support/load.js';
import { type Figure, inFolder, median, shown } from './support/measure.js';
import { type Service, startService, startSheaf } from './support/processes.js';

const SLEEPER = chain({ pause: node('wait', { seconds: 86_400 }) }, { name: 'sleeper' });

const under = (name: string, value: number, limit: number, unit: string): Figure => ({
  name,
  measured: `${shown(value)} ${unit}`,
  target: `under ${shown(limit)} ${unit}`,
  met: value < limit,
});

export function benchServer(): Promise<Figure[]> {
  return inFolder(async (folder) => {
    const flows = [PRICE_WATCH, SLEEPER].map((file) => {
      const name = path.join(folder, `${file.name}.json`);
      fs.writeFileSync(name, JSON.stringify(file));
      return name;
    });
    await (await startSheaf(folder, flows)).stop();
    const atRest = await restingFigures(folder);
    const busy = await using(startSheaf(folder, []), (sheaf) => throughput(sheaf, folder));
    return [...atRest, ...busy, ...(await waitingRuns(folder))];
  });
}

async function using<T>(starting: Promise<Service>, work: (service: Service) => Promise<T>): Promise<T> {
  const service = await starting;
  return work(service).finally(() => service.stop());
}

function idleMb(folder: string): Promise<{ readyMs: number; mb: number }> {
  return using(startSheaf(folder, []), async (sheaf) => {
    await pause(2000);
    return { readyMs: sheaf.readyMs, mb: sheaf.residentMb() };
  });
}

async function restingFigures(folder: string): Promise<Figure[]> {
  const starts = [await idleMb(folder), await idleMb(folder), await idleMb(folder)];
  return [
    under('Ready to serve', median(starts.map(({ readyMs }) => readyMs)), 1000, 'ms'),
    under('Memory when idle', median(starts.map(({ mb }) => mb)), 120, 'MB'),
  ];
}

function throughput(sheaf: Service, folder: string): Promise<Figure[]> {
  const baseline = startService((port) => [
    '--import',
    'tsx',
    'bench/support/baseline-server.ts',
    folder,
    port,
  ]);
  return using(baseline, async (byHand) => {
    const rates = { sheaf: [] as number[], byHand: [] as number[] };
    let peakMb = 0;
    // The first round warms both up, and is not counted.
    for (let round = 0; round < 4; round++) {
      rates.byHand.push(await sendOrders(byHand.origin, { ...PRICE_CHECKS, seconds: 4 }));
      rates.sheaf.push(await sendOrders(sheaf.origin, { ...PRICE_CHECKS, seconds: 4 }));
      peakMb = Math.max(peakMb, sheaf.residentMb());
    }
    const [ours, theirs] = [median(rates.sheaf.slice(1)), median(rates.byHand.slice(1))];
    const share = {
      name: 'Price watch over HTTP, against a hand-written handler',
      measured: `${shown(ours / theirs, 2)} (${shown(ours)}/s, ${shown(theirs)}/s)`,
      target: 'at least 0.25',
      met: ours >= theirs / 4,
    };
    return [share, under('Memory at full load', peakMb, 250, 'MB')];
  });
}

/** Under load, memory swings by 60 MB between collections. So one reading says little, and the peak is taken. */
async function peakMbDuring(service: Service, load: Promise<unknown>): Promise<number> {
  let peak = 0;
  const sampling = setInterval(() => {
    peak = Math.max(peak, service.residentMb());
  }, 250);
  await load.finally(() => clearInterval(sampling));
  return peak;
}

/** Measured twice: in the process that started the runs, beyond what as many runs that end cost it, and after a restart. */
async function waitingRuns(folder: string): Promise<Figure[]> {
  const before = await idleMb(folder);
  const sleepers = { path: '/api/v1/workflows/sleeper/runs', expected: '"status":"waiting"' };
  const grown = await using(startSheaf(folder, []), async (sheaf) => {
    const peakOf = (kind: typeof sleepers) =>
      peakMbDuring(sheaf, sendOrders(sheaf.origin, { ...kind, requests: 100_000 }));
    const ending = await peakOf(PRICE_CHECKS);
    return (await peakOf(sleepers)) - ending;
  });
  return [
    under('Memory added by starting 100,000 waiting runs', grown, 20, 'MB'),
    under('Memory added by those runs after a restart', (await idleMb(folder)).mb - before.mb, 20, 'MB'),
  ];
}
