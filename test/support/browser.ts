import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { createClient } from '../../src/api/client.js';
import { cli } from './cli.js';
import { available } from './needs.js';
import { findProgram } from './programs.js';

const CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome']
  .map((name) => findProgram(name))
  .find(Boolean);
const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
const API_KEY = 'an-api-key-that-is-only-for-the-browser-tests';
const PATIENCE_MS = 60_000;

export const ADMIN = { name: 'Admin', email: 'admin@example.com', password: 'a long enough password' };
export const hasBrowser = available(CHROMIUM, 'Chromium', "the web app's tests");

// A test here is a whole visit, with a server and a browser to start. Each wait in it has its own limit.
vi.setConfig({ testTimeout: 10 * PATIENCE_MS });

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/**
 * A page in a browser profile of its own. The test fails if it logs an error or asks another host for anything.
 * A test that provokes a refusal names its status with `allowStatus`, since Chromium logs each of those.
 * One that follows a link to a fake service names it with `allowOrigin`.
 */
export async function openPage(origin: string) {
  browser ??= chromium.launch({ executablePath: CHROMIUM });
  const context = await (await browser).newContext({
    baseURL: origin,
    viewport: { width: 1280, height: 800 },
    locale: 'en-GB',
    reducedMotion: 'reduce',
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors: string[] = [];
  const allowed: number[] = [];
  const origins = [origin];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    const expected = allowed.some((status) => message.text().includes(`status of ${status}`));
    if (message.type() === 'error' && !expected) errors.push(`${message.text()} ${message.location().url}`);
  });
  page.on('request', (request) => {
    if (/^http/.test(request.url()) && !origins.some((each) => request.url().startsWith(each)))
      errors.push(`Fetched ${request.url()}`);
  });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') await screenshot(page, `failed-${task.name.replace(/\W+/g, '-')}`);
    await context.close();
    expect(errors).toEqual([]);
  });
  return {
    page,
    allowStatus: (status: number) => allowed.push(status),
    allowOrigin: (other: string) => origins.push(other),
  };
}

/** The built `sheaf serve` on empty data. `api` is for arranging what a test is not about. */
export async function freshSheaf({
  flows = [] as string[],
  flags = [] as string[],
  env = {} as Record<string, string>,
} = {}) {
  const command = cli({ SHEAF_API_KEY: API_KEY, ...env });
  const { output } = command.start('serve', ...flows, ...flags, '--port', '0');
  const printedLink = () => /http\S+\/setup\S+(?=\n)/.exec(output.stdout)?.[0] ?? expect.fail(output.stderr);
  const setupLink = await vi.waitFor(printedLink, { timeout: PATIENCE_MS });
  const { origin } = new URL(setupLink);
  const api = createClient({ origin, headers: () => ({ 'x-api-key': API_KEY }) });
  return { ...(await openPage(origin)), origin, setupLink, api, command };
}

/** The same, with its first admin made and signed in through the page. */
export async function signedIn(options?: Parameters<typeof freshSheaf>[0]) {
  const sheaf = await freshSheaf(options);
  const { page } = sheaf;
  await page.goto(sheaf.setupLink);
  await page.getByLabel('Your name').fill(ADMIN.name);
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.getByRole('navigation', { name: 'Main' }).waitFor();
  return sheaf;
}

/** Reads again until the matcher agrees. */
export const eventually = (read: () => unknown) => expect.poll(read, { timeout: PATIENCE_MS });

/** Waits for the element to hold the text. */
export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await eventually(() => locator.innerText()).toMatch(text);
}

export async function expectAccessible(page: Page): Promise<void> {
  // Evaluating it, where a script element would be refused by the page's content security policy.
  await page.evaluate(fs.readFileSync(AXE, 'utf8'));
  await settled(page);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(findings).toEqual([]);
}

/** Saves NAME.png in the folder that SHEAF_SCREENSHOTS names, if it names one. */
export async function screenshot(page: Page, name: string, { fullPage = false } = {}): Promise<void> {
  const folder = process.env.SHEAF_SCREENSHOTS;
  if (!folder) return;
  await settled(page);
  await page.screenshot({ path: path.join(folder, `${name}.png`), fullPage });
}

/** What is still fading in has neither its final look nor its final contrast. */
function settled(page: Page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const ending = document
      .getAnimations()
      .filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  });
}
