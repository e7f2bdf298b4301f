import { businessCentralVocabulary } from '../../connectors/business-central/vocabulary.js';
import { configFor, postField } from './accounting/config.js';
import { accountingNode } from './accounting/node.js';

export const businessCentralNode = accountingNode({
  type: 'businessCentral',
  label: 'Business Central',
  vocabulary: businessCentralVocabulary,
  config: configFor('businessCentral', 'paymentTerms, dimensions or salesOrders').extend({ post: postField }),
});
