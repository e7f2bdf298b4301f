import type { Vocabulary } from '../books.js';
import { invalidData } from '../faults.js';
import { neutralEntity } from '../neutral.js';
import { numberIn, objectIn, objectsIn, pick, sum } from '../values.js';

/** Replies spell these with an inner capital, which a name typed in lower case does not show. */
const COMPOUND_NAMES =
  'BillPayment CompanyInfo CreditMemo JournalEntry PaymentMethod PurchaseOrder RefundReceipt SalesReceipt TaxAgency TaxCode TaxRate TimeActivity VendorCredit'.split(
    ' ',
  );
const NAMING_FIELDS = ['number', 'name', 'DocNumber', 'DisplayName', 'Name'];
const PARTY_FIELDS = ['vendorId', 'VendorRef', 'CustomerRef'];

export const quickBooksVocabulary: Vocabulary = {
  title: 'QuickBooks',

  entity(given) {
    if (!/^[a-z]+$/i.test(given)) throw invalidData(`"${given}" is not the name of a QuickBooks entity.`);
    const compound = COMPOUND_NAMES.find((name) => name.toLowerCase() === given.toLowerCase());
    return {
      name: compound ?? given.charAt(0).toUpperCase() + given.slice(1),
      neutral: neutralEntity(given),
    };
  },

  identity(data) {
    const naming = pick(data, NAMING_FIELDS);
    return Object.keys(naming).length > 0 ? { ...pick(data, PARTY_FIELDS), ...naming } : undefined;
  },

  stated(data) {
    const lines = objectsIn(data.Line).filter(({ DetailType }) => DetailType !== 'SubTotalLineDetail');
    const amounts = lines.map(
      ({ Amount, DetailType }) => (numberIn(Amount) ?? 0) * (DetailType === 'DiscountLineDetail' ? -1 : 1),
    );
    const isCoded = lines.some((line) => objectIn(line[String(line.DetailType)]).TaxCodeRef);
    return {
      amount: lines.length > 0 ? sum(amounts) : undefined,
      beforeTax: data.GlobalTaxCalculation !== 'TaxInclusive' && (isCoded || data.TxnTaxDetail !== undefined),
      currency: objectIn(data.CurrencyRef).value?.toString(),
    };
  },
};
