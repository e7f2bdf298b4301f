import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { api } from '../api/client.js';
import { useCan } from '../shell/session.js';
import { Page } from '../ui/Page.js';
import { ErrorState, Loading } from '../ui/QueryState.js';
import { useCatalogue } from './canvas/use-catalogue.js';
import type { Catalogue } from './model/ports.js';
import { addressOf, DRAFT } from './state/address.js';
import { EditorContext } from './state/context.js';
import { Editor, type Opening } from './state/editor.js';
import { Workbench } from './Workbench.js';

const BACK = { to: '/workflows', label: 'Workflows' };
const EMPTY: WorkflowFile = { sheaf: 1, name: 'Untitled workflow', nodes: {} };

async function open(slug: string, given: WorkflowFile | undefined): Promise<Opening> {
  if (slug === DRAFT) return { file: given ?? EMPTY };
  const workflow = await api.getWorkflow({ params: { slug } });
  return { file: workflow.file as WorkflowFile, workflow, validation: workflow };
}

export default function EditorScreen() {
  const { slug = DRAFT } = useParams();
  const { state, key } = useLocation();
  // The first save changes the address and names the visit that goes on, so that nothing is loaded again.
  const visit: string = state?.visit ?? `${slug} ${key}`;
  const catalogue = useCatalogue();
  const opening = useQuery({
    queryKey: ['editor', visit],
    queryFn: () => open(slug, state?.file),
    staleTime: 'static',
    gcTime: 0,
  });
  if (catalogue.data && opening.data) {
    return <Visit key={visit} visit={visit} opening={opening.data} catalogue={catalogue.data} />;
  }
  const failed = [opening, catalogue].find(({ error }) => error);
  return (
    <Page title="Workflow" back={BACK} wide>
      {failed ? <ErrorState error={failed.error} onRetry={failed.refetch} /> : <Loading />}
    </Page>
  );
}

function Visit({ visit, opening, catalogue }: { visit: string; opening: Opening; catalogue: Catalogue }) {
  const canEdit = useCan('member');
  const navigate = useNavigate();
  const [editor] = useState(() => new Editor(opening, catalogue, canEdit));
  useEffect(() => {
    if (editor.state.workflow) return;
    const stop = editor.subscribe(() => {
      if (!editor.state.workflow) return;
      stop();
      void navigate(addressOf(editor), { replace: true, state: { visit } });
    });
    return () => void stop();
  }, [editor, navigate, visit]);
  return (
    <EditorContext value={editor}>
      <Workbench />
    </EditorContext>
  );
}
