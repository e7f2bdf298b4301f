import { Button, Code, Modal, Stack, Text } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router';
import type { ConnectionRecord } from '../../../../src/api/connections.js';
import { api } from '../../api/client.js';
import { useAction } from '../../api/queries.js';

/** Sends an admin to Intuit. It first shows the address to come back to, which their Intuit app must list. */
export function SignInButton({ connection: { id, name, status } }: { connection: ConnectionRecord }) {
  const begin = useAction(() => api.beginConnectionSignIn({ params: { id } }));
  const verb = status === 'needs_sign_in' ? 'Connect' : 'Reconnect';
  return (
    <>
      <Button
        variant={status === 'ready' ? 'default' : 'filled'}
        size="xs"
        flex="none"
        aria-label={`${verb} ${name}`}
        loading={begin.isPending}
        onClick={() => begin.mutate()}
      >
        {verb}
      </Button>
      {begin.data && (
        <Modal opened onClose={begin.reset} title={`${verb} ${name}`}>
          <Stack>
            <Text size="sm">Your Intuit app must list this address among its redirect URIs:</Text>
            <Code style={{ overflowWrap: 'anywhere' }}>{begin.data.redirectUri}</Code>
            <Button component="a" href={begin.data.url}>
              Continue to Intuit
            </Button>
          </Stack>
        </Modal>
      )}
    </>
  );
}

/** Finishes the sign-in that Intuit has sent the browser back from, if there is one. */
export function useSignInReturn(): void {
  const [search, setSearch] = useSearchParams();
  const handled = useRef(false);
  const { mutate } = useAction(
    async ({ state = '', code, realmId, error }: Record<string, string>) => {
      if (code && realmId) return api.finishConnectionSignIn({ body: { state, code, realmId } });
      const reason = error === 'access_denied' ? 'Access was not granted.' : 'Intuit named no company.';
      throw new Error(`QuickBooks was not connected. ${reason}`);
    },
    { done: 'QuickBooks is connected.', refresh: ['listConnections'] },
  );
  useEffect(() => {
    // A code that is exchanged twice can cost the tokens that the first exchange gave.
    if (!search.has('state') || handled.current) return;
    handled.current = true;
    mutate(Object.fromEntries(search));
    setSearch({}, { replace: true });
  }, [search, setSearch, mutate]);
}
