import { Center, Loader } from '@mantine/core';
import { Navigate, ScrollRestoration, useLocation } from 'react-router';
import { ErrorState } from '../ui/QueryState.js';
import { Frame } from './Frame.js';
import { SessionContext, useSessionQuery } from './session.js';

export function Starting() {
  return (
    <Center h="100dvh" role="status" aria-label="Loading">
      <Loader type="dots" />
    </Center>
  );
}

export function SignedIn() {
  const { data: session, error, refetch } = useSessionQuery();
  const { pathname, search } = useLocation();

  if (session === null) return <Navigate to="/sign-in" state={{ from: pathname + search }} replace />;
  if (session) {
    return (
      <SessionContext value={session}>
        <Frame key={session.workspace.id} />
        <ScrollRestoration />
      </SessionContext>
    );
  }
  if (!error) return <Starting />;
  return (
    <Center h="100dvh" component="main">
      <ErrorState error={error} onRetry={refetch} />
    </Center>
  );
}
