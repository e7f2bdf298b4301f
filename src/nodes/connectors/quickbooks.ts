import { quickBooksVocabulary } from '../../connectors/quickbooks/vocabulary.js';
import { configFor } from './accounting/config.js';
import { accountingNode } from './accounting/node.js';

export const quickbooksNode = accountingNode({
  type: 'quickbooks',
  label: 'QuickBooks Online',
  vocabulary: quickBooksVocabulary,
  config: configFor('quickbooks', 'Term, Class or Invoice'),
});
