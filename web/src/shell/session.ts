import { useQuery } from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { type Role, reaches, type Session } from '../../../src/api/accounts.js';
import { api, setCsrfToken } from '../api/client.js';
import { queryClient, SESSION_KEY } from '../api/queries.js';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This screen needs someone to be signed in.');
  return session;
}

/** For hiding what the server would refuse anyway. */
export function useCan(least: Role): boolean {
  return reaches(useSession().role, least);
}

export function useSessionQuery() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: async () => {
      const session = await api.getSession();
      const known = queryClient.getQueryData<Session | null>(SESSION_KEY);
      // Another tab may have signed out or switched workspace.
      if (known && known.csrfToken !== session?.csrfToken) forgetAnswers();
      setCsrfToken(session?.csrfToken ?? null);
      return session;
    },
  });
}

/** After signing in or out, or switching workspace. */
export function adoptSession(session: Session | null): void {
  setCsrfToken(session?.csrfToken ?? null);
  forgetAnswers();
  queryClient.setQueryData(SESSION_KEY, session);
}

function forgetAnswers(): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
}
