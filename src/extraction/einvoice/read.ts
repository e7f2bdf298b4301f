import { SheafError } from '../../core/errors.js';
import type { Findings } from '../findings.js';
import { readCii } from './cii.js';
import { readUbl } from './ubl.js';
import { parseXml } from './xml.js';

const UBL = /^urn:oasis:names:specification:ubl:schema:xsd:(Invoice|CreditNote|Order|DespatchAdvice)-2$/;
const CII =
  /^urn:(un:unece:uncefact:data:\w+:(CrossIndustryInvoice|SCRDMCCBDACIO)|ferd:CrossIndustryDocument)/;

export function readEInvoice(xml: string): Findings {
  const { root, name, namespace } = parseXml(xml);
  if (UBL.test(namespace)) return readUbl(root, name);
  if (CII.test(namespace)) return readCii(root);
  // A Peppol access point may hand the document over in its envelope.
  const [wrapped] = ['Invoice', 'CreditNote', 'Order', 'DespatchAdvice'].filter(
    (tag) => root.all(tag).length > 0,
  );
  if (name === 'StandardBusinessDocument' && wrapped) return readUbl(root.first(wrapped), wrapped);
  throw new SheafError(
    'document_unsupported',
    `The XML is no e-invoice: its root is <${name.slice(0, 60)}> in the namespace "${namespace.slice(0, 120)}". ` +
      'Send a UBL invoice, credit note, order or despatch advice, or a Factur-X or ZUGFeRD invoice.',
  );
}
