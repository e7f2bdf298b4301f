import { describe, expect, it } from 'vitest';
import { SUGGESTIONS } from '../../web/src/editor/forms/suggestions.js';
import { WORDING } from '../../web/src/editor/forms/tailoring.js';
import {
  eventually,
  expectAccessible,
  expectText,
  hasBrowser,
  screenshot,
  signedIn,
} from '../support/browser.js';
import { editorOn } from '../support/editor.js';

/** Each field of a schema, at any depth, with its place. */
function* fieldsOf(schema, place: string) {
  yield { place, schema };
  if (schema.field) return;
  for (const option of schema.oneOf ?? schema.anyOf ?? []) yield* fieldsOf(option, place);
  for (const [key, child] of Object.entries(schema.properties ?? {}))
    yield* fieldsOf(child, `${place}.${key}`);
  if (schema.items) yield* fieldsOf(schema.items, `${place}[]`);
}

async function chooseMode(panel, index: number) {
  const picker = panel.locator('[data-modes]').first();
  if (await picker.locator('select').count()) await picker.locator('select').selectOption({ index });
  else await picker.locator('label').nth(index).click();
}

/** Opens what is folded away: a first rule, a group of settings. */
function unfold(panel) {
  return panel.evaluate(async (element) => {
    for (const each of element.querySelectorAll('button')) {
      if (/^(Add|Set up) /.test(each.textContent)) each.click();
      await Promise.resolve();
    }
  });
}

const ORDER = { total: 10, supplier: { name: 'Contoso' }, lines: [{ sku: 'A', quantity: 2 }] };

async function afterAnOrder() {
  const sheaf = await signedIn();
  const nodes = {
    hook: { type: 'webhook', mock: { payload: { order: ORDER, vendors: [{ title: 'Contoso' }] } } },
  };
  await sheaf.api.createWorkflow({ body: { file: { sheaf: 1, name: 'orders', nodes } } });
  await sheaf.page.goto('/workflows/orders');
  const editor = editorOn(sheaf);
  await editor.select('hook');
  const pick = async (label: string, option: string) => {
    await editor.panel.locator(`input[aria-label="${label}"]`).last().click();
    await sheaf.page.getByRole('option', { name: option, exact: true }).click();
  };
  return { ...sheaf, ...editor, pick };
}

describe.runIf(hasBrowser)("the editor's forms", () => {
  it('has a control for each setting of every type of node, in every mode', async () => {
    const { page, api, palette, panel } = await afterAnOrder();
    const types = (await api.listNodes()).items;
    const places = types.flatMap(({ type, config }) => [...fieldsOf(config, type)].map(({ place }) => place));
    expect(places).toEqual(expect.arrayContaining([...Object.keys(SUGGESTIONS), ...Object.keys(WORDING)]));

    for (const { type, config } of types) {
      await palette.locator(`[data-type=${type}]`).click();
      const modes = config.oneOf ?? config.anyOf ?? [config];
      for (const [index, { properties = {}, required = [] }] of modes.entries()) {
        if (modes.length > 1) await chooseMode(panel, index);
        await unfold(panel);
        const text = await panel.innerText();
        for (const key of required.filter((each) => properties[each].const === undefined)) {
          expect(text, `${type}.${key}`).toContain(properties[key].title);
        }
        expect(await panel.locator('[data-language=json]').count(), `JSON in ${type}`).toBe(0);
        expect(text, type).not.toContain('is not a known setting');
      }
      await screenshot(page, `editor-form-${type}`);
      await panel.getByRole('tab').first().press('Delete');
      await panel.waitFor({ state: 'detached' });
    }
  });

  it("shows a Store node's settings only where they apply, and suggests stored paths", async () => {
    const { api, palette, panel, button, box, choose, add, saved } = await afterAnOrder();
    const previews = await palette
      .locator('[data-type]', { hasText: 'Preview' })
      .evaluateAll((all) => all.map(({ dataset }) => dataset.type));
    expect(previews).toEqual(
      expect.arrayContaining(['filter', 'split', 'transform', 'reconcile', 'loop', 'prompt']),
    );
    await api.createStore({ body: { name: 'prices', schema: { type: 'object' } } });
    const write = (key, value) => api.setEntry({ params: { slug: 'prices' }, body: { key, value } });
    await write('A', { items: [{ price: 2 }] });
    await write('B', { elsewhere: 1 });
    const list = (name: string) => panel.getByRole('combobox', { name, exact: true });
    const gone = { state: 'detached' };

    await add('Store', 'last');
    await choose('Store', 'prices');
    await box('Key').fill('A');
    expect(await list('If entry exists').count()).toBe(0);
    await box('Entry ID').fill('one');
    await choose('If entry exists', 'Fail');
    await panel.getByRole('radiogroup', { name: 'Mode' }).getByText('Get').click();
    expect(await list('Operation').count()).toBe(0);
    await box('Entry ID').fill('');
    await choose('Operation', 'Last N');
    await box('N').fill('1001');
    await expectText(panel, /N must be at most 1,?000/);

    await choose('Operation', 'Aggregate');
    await expectText(list('Aggregate function').locator('option:checked'), 'Average');
    await choose('Aggregate function', 'Count');
    await box('Value path').waitFor(gone);
    await choose('Aggregate function', 'Lowest');
    await box('Value path').fill('{{ payload.path }}');
    await expectText(panel, 'Value path is taken literally');
    await button('items[0].price').click();
    await button('elsewhere').waitFor(gone);
    await panel.getByText('Relative', { exact: true }).click();
    await box('Amount').fill('10001');
    await expectText(panel, /Amount must be at most 10,?000/);
    await box('Amount').fill('7');
    expect((await saved()).nodes.last.config).toMatchObject({
      mode: 'get',
      key: 'A',
      valuePath: 'items[0].price',
      window: { amount: 7, unit: 'days' },
    });
  });

  it('sets up Reconcile, Match and Correlate from what is upstream', async () => {
    const { page, panel, button, box, choose, add, commit, pick, saved } = await afterAnOrder();
    await add('Reconcile', 'compare');
    await box('Side a').fill('{{ hook.payload.order }}');
    await box('Side b').fill('{{ hook.payload.order }}');
    await button('Add rule').click();
    await pick('Field of a', 'total');
    expect(await box('Tolerance').count()).toBe(0);
    await choose('Compare', 'Percent');
    await box('Tolerance').fill('2');
    await button('Set up lines').click();
    await button('Add line rule').click();
    await pick('Field of a', 'quantity');
    await expectAccessible(page);

    await add('Match', 'vendor');
    await box('Value').fill('{{ hook.payload.order }}');
    await box('Candidates').fill('{{ hook.payload.vendors }}');
    await pick('Field of the value', 'supplier.name');
    await pick('Field of a record', 'title');

    await add('Correlate', 'gather');
    await box('Key').fill('one');
    await box('Role').fill('order');
    for (const role of ['order', 'invoice']) await commit(panel.locator('input[aria-label=Roles]'), role);
    await pick('Lead', 'invoice');
    await box('Timeout').fill('30');
    await choose('Unit of timeout', 'days');

    const { compare, vendor, gather } = (await saved()).nodes;
    expect(compare.config).toMatchObject({
      fields: [{ a: 'total', compare: 'percent', tolerance: 2 }],
      lines: { fields: [{ a: 'quantity' }] },
    });
    expect(vendor.config.on).toEqual([{ a: 'supplier.name', b: 'title' }]);
    expect(gather.config).toMatchObject({ lead: 'invoice', timeoutSeconds: 30 * 86_400 });
    await button('Activate').click();
    await page.getByText('Version 2 active').waitFor();
  });

  it("takes a class's samples from an upload, or from the workspace's documents", async () => {
    const { api, panel, button, box, add, commit, pick, saved } = await afterAnOrder();
    await add('Classify', 'sort');
    await commit(box('Name'), 'slip');
    await button('Add sample').click();
    await panel.locator('input[type=file]').setInputFiles('examples/documents/deliveries/1-slip-5501.pdf');
    await eventually(() => panel.locator('input[aria-label="Sample 1"]').inputValue()).toBe(
      '1-slip-5501.pdf',
    );
    await button('Add sample').click();
    await pick('Sample 2', '1-slip-5501.pdf');
    const [{ id }] = (await api.listDocuments()).items;
    expect((await saved()).nodes.sort.config.classes).toEqual([{ name: 'slip', samples: [id, id] }]);
  });

  it('writes nested data, waits and schedules without JSON, and shows the bounds', async () => {
    const { page, panel, button, box, choose, add, commit, saved } = await afterAnOrder();
    const view = (name: string) =>
      panel.getByRole('radiogroup').last().getByText(name, { exact: true }).click();
    await add('Transform', 'shape');
    await view('Fields');
    for (const name of ['gone', 'kept']) {
      await button('Add field').click();
      await commit(box('Field name').last(), name);
      await box(name).fill(`the ${name} text`);
    }
    await box('gone').press('x');
    await button('Remove gone').click();
    expect(await box('kept').innerText()).toBe('the kept text');
    await button('Nest fields or a list').click();
    await page.getByRole('menuitem', { name: 'Add a list' }).click();
    await button('Add item').click();
    await box('field 1').fill('5');
    await view('Text');
    await view('Fields');
    await screenshot(page, 'editor-nested');

    await panel.getByRole('tab', { name: 'Settings' }).click();
    await box('Attempts').fill('999');
    await expectText(panel, /Attempts must be at most \d+/);
    await box('Attempts').fill('2');
    await box('Retry wait (seconds)').fill('5');
    await panel.getByRole('switch', { name: 'Continue on fail' }).check();
    await panel.getByRole('tab', { name: 'Input' }).click();
    await expectText(panel, 'vendors');
    await expectAccessible(page);
    await panel.getByRole('tab', { name: 'Parameters' }).click();

    await add('Wait', 'pause');
    await box('Seconds').fill('5');
    await view('Until called');
    await box('Timeout').fill('2');
    await add('Schedule', 'monthly');
    await choose('Repeat', 'On the 1st at 06:00');
    await expectText(panel, /Next, in UTC:\s+\w+,? 1 \w+ \d+ at 06:00/);

    const { shape, pause, monthly } = (await saved()).nodes;
    expect(shape).toMatchObject({ retry: { attempts: 2, waitSeconds: 5 }, continueOnFail: true });
    expect(shape.config.template).toEqual({ kept: 'the kept text', field: [5] });
    expect(pause.config).toEqual({ webhook: true, timeoutSeconds: 7200 });
    expect(monthly.config).toEqual({ cron: '0 6 1 * *' });
  });
});
