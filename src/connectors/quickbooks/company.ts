import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { idOf } from '../books.js';
import type { TaxCode } from '../tax.js';
import { numberIn, objectIn, objectsIn, sameText, sum } from '../values.js';
import type { QuickBooksClient } from './client.js';
import { referenceIn } from './records.js';

/** Adds `rate`: the sum of a code's rates on purchases, or null if it is for sales alone. */
export async function withRates(client: QuickBooksClient, codes: JsonObject[]): Promise<JsonObject[]> {
  const detailsOf = (code: JsonObject) => objectsIn(objectIn(code.PurchaseTaxRateList).TaxRateDetail);
  const rates = codes.some((code) => detailsOf(code).length > 0) ? await client.query('TaxRate') : [];
  const percentOf = ({ TaxRateRef }: JsonObject) =>
    numberIn(rates.find(({ Id }) => Id === referenceIn(TaxRateRef))?.RateValue) ?? 0;
  return codes.map((code) => ({
    ...code,
    rate: detailsOf(code).length > 0 ? sum(detailsOf(code).map(percentOf)) : null,
  }));
}

export async function purchaseTaxCodes(client: QuickBooksClient): Promise<TaxCode[]> {
  const codes = await withRates(client, await client.query('TaxCode'));
  return codes.flatMap(({ rate, ...code }) =>
    typeof rate === 'number' ? [{ id: idOf(code), name: String(code.Name), rate }] : [],
  );
}

/** With multicurrency off, QuickBooks would book a foreign amount as home currency and say nothing. */
export async function checkCurrency(client: QuickBooksClient, currency: string): Promise<void> {
  const [preferences] = await client.query('Preferences');
  const { MultiCurrencyEnabled, HomeCurrency } = objectIn(preferences?.CurrencyPrefs);
  const home = referenceIn(HomeCurrency);
  if (MultiCurrencyEnabled || home === null || sameText(home, currency)) return;
  const message = `The data is in ${currency}, but this QuickBooks company takes only ${home}. Turn on multicurrency there. Nothing was sent.`;
  throw new SheafError('currency_not_enabled', message);
}

export async function payablesAccountId(
  client: QuickBooksClient,
  currency?: string,
): Promise<string | undefined> {
  const accounts = await client.query('Account', { AccountType: 'Accounts Payable' });
  const account =
    accounts.find(({ CurrencyRef }) => sameText(referenceIn(CurrencyRef), currency)) ?? accounts[0];
  return account && idOf(account);
}
