import { SheafError } from '../core/errors.js';
import { isObject, type JsonObject } from '../core/json.js';
import { DOCUMENT_TYPES, type ExtractRequest, PRESET_NAMES, type PresetName } from './request.js';

const text = (description: string) => ({ type: ['string', 'null'], description });
const number = (description: string) => ({ type: ['number', 'null'], description });
const date = (description: string) => ({ ...text(`${description}, as YYYY-MM-DD`), format: 'date' });

function listOf(description: string, properties: JsonObject): JsonObject {
  return { type: 'array', description, items: { type: 'object', properties } };
}

const COMMON = {
  documentType: { ...text('What kind of document this is'), enum: [...DOCUMENT_TYPES, null] },
  vendorName: text('Who sells the goods or services'),
  buyerName: text('Who buys them'),
  currency: text('ISO 4217 code'),
  poNumber: text("The buyer's purchase order number"),
};

const LINES = listOf('One entry for each item', {
  sku: text("The vendor's code for the item"),
  description: text('What the item is'),
  quantity: number('How many'),
  unit: text('The unit of the quantity'),
  unitPrice: number('The price of one unit, or of priceBaseQuantity units'),
  priceBaseQuantity: number('How many units the price is for, if it says so'),
  amount: number("The line's total"),
  taxRate: number('In percent'),
  poNumber: text('The purchase order that this line belongs to, if the line names one'),
});

const INVOICE_HEAD = {
  invoiceNumber: text("The document's own number"),
  invoiceDate: date('The date of issue'),
};
const SUBTOTAL = number('The total before tax');
const TAX = number('All tax together');
const TOTAL = number('The total with tax, whatever has been paid already');

const PRESETS: Record<PresetName, JsonObject> = {
  invoice: {
    ...INVOICE_HEAD,
    dueDate: date('When payment is due'),
    subtotal: SUBTOTAL,
    tax: TAX,
    total: TOTAL,
    taxes: listOf('One entry for each tax rate', {
      rate: number('In percent'),
      base: number('The amount taxed at this rate'),
      amount: number('The tax'),
    }),
    charges: listOf('Freight, fees and discounts on the whole document', {
      description: text('What it is for'),
      amount: number('Negative for a discount'),
      taxRate: number('In percent'),
    }),
    linesIncludeTax: { type: ['boolean', 'null'], description: "Whether the lines' amounts include tax" },
    vendorTaxId: text("The vendor's VAT or tax number"),
    bankAccounts: listOf("The vendor's accounts", {
      iban: text('Without spaces'),
      routingNumber: text('Routing number, sort code or other bank code'),
      accountNumber: text('The account number, where there is no IBAN'),
    }),
    deliveryNumbers: { type: 'array', description: 'Delivery notes billed', items: { type: 'string' } },
  },
  receipt: { ...INVOICE_HEAD, address: text("The vendor's address"), tax: TAX, total: TOTAL },
  purchaseOrder: { orderDate: date('The date of the order'), subtotal: SUBTOTAL, tax: TAX, total: TOTAL },
  packingSlip: {
    deliveryNumber: text("The slip's own number"),
    issueDate: date('The date of issue'),
    totalQuantity: number('All quantities together'),
  },
};

export function propertiesOf(schema: JsonObject): JsonObject {
  return isObject(schema.properties) ? schema.properties : {};
}

/** The JSON Schema of what a request gives. */
export function schemaOf({ schema, extraFields }: ExtractRequest): JsonObject {
  const base = typeof schema === 'string' ? presetSchema(schema) : schema;
  const properties = { ...propertiesOf(base), ...extraFields };
  if (Object.keys(properties).length === 0) {
    const message =
      'The schema names no fields. List them under "properties", or use a preset such as "invoice".';
    throw new SheafError('invalid_schema', message);
  }
  return { ...base, properties };
}

function presetSchema(name: PresetName): JsonObject {
  if (!PRESET_NAMES.includes(name)) {
    const message = `There is no preset "${name}". Use ${PRESET_NAMES.join(', ')} or a JSON Schema.`;
    throw new SheafError('invalid_schema', message);
  }
  return { type: 'object', properties: structuredClone({ ...COMMON, ...PRESETS[name], lines: LINES }) };
}
