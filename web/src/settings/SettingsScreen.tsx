import { Tabs } from '@mantine/core';
import { Navigate, useNavigate, useParams } from 'react-router';
import { reaches } from '../../../src/api/accounts.js';
import { useSession } from '../shell/session.js';
import { Page } from '../ui/Page.js';
import { AuditLog } from './AuditLog.js';
import { Connections } from './connections/Connections.js';
import { Keys } from './Keys.js';
import { Learned } from './Learned.js';
import { Mail } from './Mail.js';
import { Members } from './Members.js';
import { NewWorkspace } from './NewWorkspace.js';
import { Password } from './Password.js';
import { SigningKeys } from './SigningKeys.js';
import { Workspace } from './Workspace.js';

const SECTIONS = [
  { path: 'workspace', label: 'Workspace', role: 'admin', Content: Workspace },
  { path: 'members', label: 'Members', role: 'viewer', Content: Members },
  { path: 'connections', label: 'Connections', role: 'member', Content: Connections },
  { path: 'keys', label: 'API keys', role: 'admin', Content: Keys },
  { path: 'signing-keys', label: 'Signing keys', role: 'admin', Content: SigningKeys },
  { path: 'mail', label: 'Mail', role: 'reviewer', Content: Mail },
  { path: 'learned', label: 'Learned', role: 'reviewer', Content: Learned },
  { path: 'audit', label: 'Audit log', role: 'admin', Content: AuditLog },
  { path: 'password', label: 'Password', role: 'viewer', Content: Password },
  { path: 'new-workspace', label: 'New workspace', role: 'admin', Content: NewWorkspace },
] as const;

export default function SettingsScreen() {
  const { role, workspace } = useSession();
  const navigate = useNavigate();
  const address = useParams()['*'];
  const sections = SECTIONS.filter((section) => reaches(role, section.role));
  const current = sections.find(({ path }) => path === address);
  if (!current) return <Navigate to={`/settings/${sections[0]?.path}`} replace />;

  return (
    <Page title="Settings" description={`For the workspace "${workspace.name}", and your own account.`}>
      <Tabs value={current.path} onChange={(path) => navigate(`/settings/${path}`)}>
        <Tabs.List>
          {sections.map(({ path, label }) => (
            <Tabs.Tab key={path} value={path}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={current.path} pt="lg">
          <current.Content />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
