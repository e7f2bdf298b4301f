import { Alert, Text } from '@mantine/core';
import { urlOf } from '../../../../src/api/client.js';
import { useApi } from '../../api/queries.js';
import { CopyField } from '../../ui/CopyField.js';
import { useForm } from '../forms/form-context.js';
import { useEditor, useEditorState } from '../state/context.js';

/** Where to send documents so that this trigger receives them. */
export function TriggerAddress({ name, type }: { name: string; type: string }) {
  const workflow = useEditorState((state) => state.workflow);
  if (!['webhook', 'upload', 'email'].includes(type)) return null;
  if (!workflow)
    return (
      <Text size="xs" c="dimmed">
        Its address appears here once the workflow is saved.
      </Text>
    );
  if (type === 'email') return <MailAddress id={workflow.id} name={name} />;
  const path = urlOf('startRun', { params: { slug: workflow.slug }, query: { trigger: name } });
  const description = 'POST a file or JSON here with an API key. It starts the active version.';
  return <CopyField label="API address" description={description} value={location.origin + path} />;
}

function MailAddress({ id, name }: { id: string; name: string }) {
  const setup = useApi('getMailSetup', { params: { slug: id } }, { enabled: useEditor().canEdit }).data;
  const readsMailbox = useForm().config.connection !== undefined;
  if (!setup) return null;
  const problem = setup.mailboxes.find(({ node }) => node === name)?.problem;
  if (readsMailbox)
    return (
      problem && (
        <Alert color="red" p="xs">
          {problem}
        </Alert>
      )
    );
  const description =
    setup.smtpPort === null
      ? 'This server does not listen for mail, so nothing arrives here yet.'
      : `Mail to it, on port ${setup.smtpPort}, starts the active version.`;
  return <CopyField label="Mail address" description={description} value={setup.address} />;
}
