import { describe, expect, it } from 'vitest';
import { eventually, expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { chain, values } from '../support/flows.js';

const STORES = {
  orders: { schema: { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] } },
};

function orderIntake(total: string) {
  const config = { mode: 'set', store: 'orders', key: '{{payload.item.sku}}', value: { total } };
  const each = {
    type: 'loop',
    after: 'order',
    config: { source: 'payload.items' },
    body: { save: { type: 'store', config } },
  };
  return { sheaf: 1, name: 'orders', stores: STORES, nodes: { order: { type: 'webhook' }, each } };
}

async function sheafWith(file) {
  const sheaf = await signedIn();
  const params = { slug: (await sheaf.api.createWorkflow({ body: { file } })).slug };
  await sheaf.api.activateWorkflow({ params, body: {} });
  return {
    ...sheaf,
    params,
    start: (body, wait = 30) => sheaf.api.startRun({ params, query: { wait }, body }),
  };
}

describe.runIf(hasBrowser)('runs', () => {
  it('opens a long workflow large enough to read: a run at its last step, the editor at its first', async () => {
    const steps = Array.from({ length: 30 }, (_, at) => [`step${at}`, values({ at })]);
    const { page, start } = await sheafWith(chain(Object.fromEntries(steps)));
    const run = await start({});
    for (const [address, name] of [
      [`/runs/${run.id}`, 'step29'],
      ['/workflows/test', 'start'],
    ]) {
      await page.goto(address);
      const card = page.locator(`.react-flow__node[data-id=${name}]`);
      await eventually(async () => {
        const [box, frame] = [await card.boundingBox(), await page.locator('.react-flow').boundingBox()];
        return (
          box.width > 150 && box.width < 200 && box.y > frame.y && box.y + box.height < frame.y + frame.height
        );
      }).toBe(true);
    }
  });

  it('shows the item that failed, and retries with corrected input', async () => {
    const { page, api, start } = await sheafWith(orderIntake('{{payload.item.total}}'));
    const good = { sku: 'A', total: 1 };
    await start({ items: [good, { sku: 'B', total: 'lots' }] });

    await page.getByRole('link', { name: 'Runs', exact: true }).click();
    await page.getByRole('table', { name: 'Runs' }).getByRole('link').click();
    const step = page.getByRole('region', { name: 'Step save' });
    await expectText(step.getByRole('region', { name: 'Input', exact: true }), '"lots"');
    await expectText(page.getByRole('alert'), 'must be a number');
    await expectAccessible(page);
    await step.getByRole('button', { name: 'Previous item of each' }).click();
    await expectText(step, /Completed.*sku: "A"/s);

    await page.getByRole('button', { name: 'Fix and retry' }).click();
    const dialog = page.getByRole('dialog');
    const retry = dialog.getByRole('button', { name: 'Retry', exact: true });
    await dialog.getByRole('textbox', { name: 'Input' }).fill('{ "items": ');
    await dialog.getByText('This is not valid JSON').waitFor();
    expect(await retry.isDisabled()).toBe(true);
    await dialog
      .getByRole('textbox', { name: 'Input' })
      .fill(JSON.stringify({ items: [good, { sku: 'B', total: 20 }] }));
    await expectAccessible(page);
    await retry.click();

    await page.getByRole('heading', { name: 'Output of the run' }).waitFor();
    const { items } = await api.listEntries({ params: { slug: 'orders' } });
    expect(items.map(({ key, value }) => [key, value.total]).sort()).toEqual([
      ['A', 1],
      ['B', 20],
    ]);
  });

  it('retries many failed runs on the mended workflow', async () => {
    const { page, api, params, start } = await sheafWith(orderIntake('{{payload.item.totl}}'));
    for (const sku of ['A', 'B']) await start({ items: [{ sku, total: 1 }] });
    await api.saveWorkflow({ params, body: { file: orderIntake('{{payload.item.total}}') } });
    await api.activateWorkflow({ params, body: {} });

    await page.goto('/runs?status=failed');
    await page.getByLabel('Select every failed run').check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Retry 2 runs' }).click();
    await page.getByLabel("Use each workflow's active version").check();
    await page.getByRole('button', { name: 'Retry', exact: true }).click();
    await page.getByText('Started 2 retries.').waitFor();

    await page.getByRole('button', { name: 'Clear', exact: true }).last().click();
    await expectText(
      page.getByRole('table', { name: 'Runs' }),
      /Completed.*Completed(.*Failed.*Retried){2}/s,
    );
    expect(await page.getByLabel('Select every failed run').count()).toBe(0);

    await api.deleteWorkflow({ params });
    expect(await api.createWorkflow({ body: { file: orderIntake('1') } })).toMatchObject({
      slug: params.slug,
    });
    await page.reload();
    await expectText(page.getByRole('table', { name: 'Runs' }), `${params.slug} (deleted)`);
  });

  it('follows a run without a reload, sets differences side by side, and cancels', async () => {
    const compare = {
      a: '{{payload.billed}}',
      b: '{{payload.ordered}}',
      fields: [{ a: 'total', b: 'total' }],
    };
    const nodes = {
      order: { type: 'webhook' },
      hold: { type: 'wait', after: 'order', config: { webhook: true } },
      compare: { type: 'reconcile', after: 'hold', config: compare },
      ask: { type: 'review', after: 'compare' },
    };
    const { page, api, start } = await sheafWith({ sheaf: 1, name: 'match', nodes });
    const { id } = await start({}, 0);

    await page.goto(`/runs/${id}?step=compare`);
    await page.getByText('did not get as far').waitFor();
    await api.resumeRun({
      params: { id, node: 'hold' },
      body: { billed: { total: 120.5 }, ordered: { total: 100 } },
    });
    await expectText(page.getByRole('table', { name: 'Differences' }), /120\.5\s+100\s+Blocks/);
    await page.getByRole('link', { name: 'Open the review' }).waitFor();

    await page.getByRole('button', { name: 'Cancel run' }).click();
    await page.getByRole('button', { name: 'Stop the run' }).click();
    await expectText(page.getByRole('heading', { level: 1 }).locator('..'), 'Cancelled');
  });
});
