import { describe, it } from 'vitest';
import {
  ADMIN,
  eventually,
  expectAccessible,
  expectText,
  freshSheaf,
  hasBrowser,
  openPage,
  screenshot,
  signedIn,
} from '../support/browser.js';
import { fillWorkspace } from '../support/busy-workspace.js';
import { chain, node } from '../support/flows.js';
import { freePort } from '../support/programs.js';

const LISTS = ['', 'documents', 'reviews', 'waiting', 'workflows', 'runs', 'stores', 'gallery'];
const SETTINGS = ['workspace', 'members', 'connections', 'keys', 'signing-keys', 'mail', 'learned', 'audit'];
const named = (addresses) => Object.fromEntries(addresses.map((at) => [at.replace('/', '-') || 'home', at]));
const OVERVIEWS = named([...LISTS, ...SETTINGS.map((section) => `settings/${section}`)]);
/** These ask the server for nothing until they are submitted. */
const FORMS = named(['settings/password', 'settings/new-workspace', 'nowhere']);
const DETAILS = {
  editor: 'workflows',
  run: 'runs',
  review: 'reviews',
  document: 'documents',
  store: 'stores',
};
/** The gallery is part of the app, so it has nothing to wait for. */
const FETCHING = Object.fromEntries([
  ...Object.entries(OVERVIEWS).filter(([name]) => name !== 'gallery'),
  ...Object.entries(DETAILS).map(([name, list]) => [name, `${list}/any`]),
]);
const [WIDE, NARROW] = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
];
/** What fits the narrow window fits the wide one, so that is opened only to be looked at. */
const SIZES = process.env.SHEAF_SCREENSHOTS ? [WIDE, NARROW] : [NARROW];
const OUTAGE = {
  status: 503,
  contentType: 'application/problem+json',
  json: { status: 503, title: 'Service Unavailable', detail: 'The database is not answering.' },
};

const spinners = (page) => page.getByRole('status', { name: 'Loading' });
const isData = ({ pathname }) => pathname.startsWith('/api/') && !pathname.endsWith('/session');

function storeScreens(slug, key) {
  return {
    store: `stores/${slug}`,
    'store-entries': `stores/${slug}?tab=entries`,
    'store-workflows': `stores/${slug}?tab=workflows`,
    'store-settings': `stores/${slug}?tab=settings`,
    'store-key': `stores/${slug}?key=${encodeURIComponent(key)}`,
  };
}

/** Checks what `open` shows, light and dark. It is opened for each size, as a canvas frames itself once. */
async function inspect(page, name, open) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await page.goto('about:blank');
    await open();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      await screenshot(page, `${name}-${size.width}-${colorScheme}`);
      if (size === NARROW) await expectAccessible(page);
    }
    await eventually(() => page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
      size.width,
    );
  }
}

async function visit(page, screens, state, reach) {
  for (const [name, address] of Object.entries(screens)) {
    await inspect(page, `${state}-${name}`, async () => {
      await page.goto(`/${address}`);
      await reach(page);
    });
  }
}

async function loaded(page) {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await eventually(() => spinners(page).or(page.locator('[aria-busy=true]')).count()).toBe(0);
}

const loading = (page) => spinners(page).first().waitFor();

async function failed(page) {
  await expectText(page.getByRole('alert').first(), OUTAGE.json.detail);
  await loaded(page);
}

/** Sends a form that the server will refuse. */
const refused = (fields, button, reason) => async (page) => {
  for (const [label, text] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByRole('button', { name: button }).click();
  await expectText(page.getByRole('alert'), reason);
};

describe.runIf(hasBrowser)('every screen is accessible, fits its window and logs no error', () => {
  it('when it is empty', async () => {
    const { page, api } = await signedIn();
    await visit(page, { ...OVERVIEWS, ...FORMS, editor: 'workflows/~draft' }, 'empty', loaded);

    const { slug } = await api.createStore({ body: { name: 'Prices', schema: { type: 'object' } } });
    const params = await api.createWorkflow({ body: { file: chain({ look: node('review') }) } });
    await api.activateWorkflow({ params, body: {} });
    const run = await api.startRun({ params, body: {} });
    await eventually(async () => (await api.listReviews()).items).toHaveLength(1);
    const [review] = (await api.listReviews()).items;
    const details = { ...storeScreens(slug, 'A-1'), run: `runs/${run.id}`, review: `reviews/${review.id}` };
    await visit(page, details, 'empty', loaded);
  });

  it('when it is full', async () => {
    const smtpPort = await freePort();
    const { page, api } = await signedIn({ flags: ['--smtp-port', String(smtpPort)] });
    const { run, failedRun, review, key } = await fillWorkspace(api, smtpPort);
    const details = {
      ...storeScreens('prices', key),
      editor: 'workflows/price-watch',
      run: `runs/${run.id}`,
      'run-failed': `runs/${failedRun.id}`,
      review: `reviews/${review.id}`,
      document: `documents/${run.document.id}`,
      'document-failed': `documents/${failedRun.document.id}`,
    };
    await visit(page, { ...OVERVIEWS, ...details }, 'full', loaded);
  });

  it('while it loads', async () => {
    const { page } = await signedIn();
    await page.route(isData, () => {});
    await visit(page, FETCHING, 'loading', loading);
  });

  it('when the server fails', async () => {
    const { page, allowStatus } = await signedIn();
    allowStatus(OUTAGE.status);
    await page.route(isData, (route) => route.fulfill(OUTAGE));
    await visit(page, FETCHING, 'error', failed);
  });

  it('before the first account is made', async () => {
    const { page, origin, setupLink } = await freshSheaf();
    await visit(page, { setup: setupLink.slice(origin.length + 1) }, 'empty', loaded);
    await visit(page, { setup: 'setup' }, 'error', loaded);
  });

  it('before signing in', async () => {
    const { api, origin } = await signedIn();
    const { page, allowStatus } = await openPage(origin);
    const { link } = await api.invite({ body: { email: 'reviewer@example.com', role: 'reviewer' } });
    const [signIn, reset] = [{ 'sign-in': 'sign-in' }, { reset: 'reset?token=used' }];
    const invite = { invite: link.slice(origin.length + 1) };
    await visit(page, { ...signIn, ...reset, ...invite }, 'empty', loaded);

    for (const status of [401, 404]) allowStatus(status);
    const guess = { Email: ADMIN.email, Password: 'not the password' };
    await visit(page, signIn, 'error', refused(guess, 'Sign in', /password/));
    await visit(page, reset, 'error', refused({ 'New password': ADMIN.password }, 'Set password', /link/));
    await visit(page, { invite: 'invite?token=used' }, 'error', loaded);

    await page.route(isData, () => {});
    await visit(page, invite, 'loading', loading);
  });
});
