/**
 * Wordings, parted by commas. `(a|b|)` offers alternatives, and `№` stands for each of the language's words for
 * "number". Letter case, accents, spaces and punctuation do not count, so `Rechnungs-Nr.` is `rechnungsnr`.
 * `*rechnung` is that word and any compound that ends in it.
 */
export type Wordings = string;

/** What may stand before a value. The longest wording wins, so the `other` kinds shield the rest. */
export type LabelKind =
  | 'invoiceNumber'
  | 'documentNumber'
  | 'transactionNumber'
  | 'number'
  | 'poNumber'
  | 'orderNumber'
  | 'yourReference'
  | 'bookingNumber'
  | 'deliveryNumber'
  | 'invoiceDate'
  | 'date'
  | 'dated'
  | 'dueDate'
  | 'payBy'
  | 'orderDate'
  | 'deliveryDate'
  | 'paymentDate'
  | 'otherDate'
  | 'seller'
  | 'payee'
  | 'buyer'
  | 'shipTo'
  | 'attention'
  | 'name'
  | 'vatId'
  | 'taxId'
  | 'buyerTaxId'
  | 'routingNumber'
  | 'accountNumber'
  | 'currency'
  | 'totalQuantity'
  | 'contact'
  | 'other';

/** The words from which the labels of amounts are made: "total", "excluding", "tax". */
export type MoneyWord =
  | 'total'
  | 'grand'
  | 'subtotal'
  | 'net'
  | 'gross'
  | 'tax'
  | 'base'
  | 'including'
  | 'excluding'
  | 'plus'
  | 'amount'
  | 'due'
  | 'paid'
  | 'change'
  | 'charge'
  | 'discount'
  | 'rounding'
  | 'withheld'
  | 'carried'
  | 'other';

export type ColumnKind =
  | 'position'
  | 'sku'
  | 'item'
  | 'description'
  | 'quantity'
  | 'ordered'
  | 'shipped'
  | 'unit'
  | 'unitPrice'
  | 'price'
  | 'priceBase'
  | 'discount'
  | 'taxRate'
  | 'tax'
  | 'amount'
  | 'net'
  | 'gross'
  | 'poNumber'
  | 'date'
  | 'other';

export type TitleKind =
  | 'invoice'
  | 'credit_note'
  | 'receipt'
  | 'purchase_order'
  | 'packing_slip'
  | 'statement'
  | 'reminder'
  | 'other';

/** Words that say what a line is about. `common` holds frequent small words, which tell the language. */
export type Cue =
  | 'common'
  | 'days'
  | 'earlyPayment'
  | 'dunning'
  | 'condition'
  | 'untaxed'
  | 'selfBilling'
  | 'directDebit'
  | 'bank'
  | 'street'
  | 'person'
  | 'salutation'
  | 'courtesy'
  | 'signature'
  | 'closing'
  | 'thirdParty'
  | 'agent'
  | 'trade'
  | 'department'
  | 'mailbox'
  | 'register'
  | 'page'
  | 'unit';

export interface Vocabulary {
  language: string;
  numberWords: string;
  titles: Partial<Record<TitleKind, Wordings>>;
  labels: Partial<Record<LabelKind, Wordings>>;
  money: Partial<Record<MoneyWord, Wordings>>;
  columns: Partial<Record<ColumnKind, Wordings>>;
  cues: Partial<Record<Cue, Wordings>>;
}
