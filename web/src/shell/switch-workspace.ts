import { useNavigate } from 'react-router';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { adoptSession } from './session.js';

export function useSwitchWorkspace() {
  const navigate = useNavigate();
  return useAction(async (workspace: string) => {
    // The screen on show belongs to the workspace that is being left, and may hold edits that it asks about.
    await navigate('/');
    if (location.pathname === '/') adoptSession(await api.switchWorkspace({ body: { workspace } }));
  });
}
