import { z } from 'zod';
import { newId } from '../../core/ids.js';
import { jsonTemplate, textTemplate } from '../../definition/fields.js';
import { cleanName } from '../../documents/catalog.js';
import { defineNode } from '../../engine/node.js';
import { columnsField, FILE_FORMATS, MEDIA_TYPES } from './columns.js';

export const downloadNode = defineNode({
  type: 'download',
  kind: 'outside',
  category: 'output',
  label: 'Download',
  description:
    'Keeps data as a file with the run, and gives {id, fileName, mediaType, size}. Text that looks like a formula stays text.',
  config: z.strictObject({
    format: z
      .enum(FILE_FORMATS)
      .default('json')
      .meta({ title: 'Format', description: 'A list gives one row per item.' }),
    fileName: textTemplate({
      title: 'File name',
      description: "The node's name, unless given. The extension is added if missing.",
    }).optional(),
    data: jsonTemplate({ title: 'Data', description: 'The input, unless given.' }).optional(),
    columns: columnsField,
  }),
  ports: () => [],
  prepare({ config, scope, input, node }) {
    const name = cleanName(config.fileName?.renderText(scope).replace(/[\\/]/g, '-') || node);
    const extension = `.${config.format}`;
    const fileName = name.toLowerCase().endsWith(extension) ? name : name + extension;
    return { fileName, data: config.data ? config.data.render(scope) : input };
  },
  async perform({ fileName, data }, { config: { format, columns }, services, run }) {
    const { formatData } = await import('../../documents/tabular/format.js');
    const bytes = await formatData(data, format, { columns });
    const download = { id: newId(), fileName, mediaType: MEDIA_TYPES[format], size: bytes.length };
    const attach = await services.downloads.keep(run, download, bytes);
    return async ({ tx }) => {
      await attach(tx);
      return { payload: download };
    };
  },
});
