import { useLocation, useNavigate } from 'react-router';
import type { Session } from '../../../src/api/accounts.js';
import { useAction } from '../api/queries.js';
import { adoptSession } from '../shell/session.js';

/** An action that ends with being signed in, on the screen that the user was heading for. */
export function useEnter<Given>(signIn: (given: Given) => Promise<Session>) {
  const navigate = useNavigate();
  const { state } = useLocation();
  return useAction(signIn, {
    quiet: true,
    refresh: ['getSetup'],
    onSuccess: (session) => {
      adoptSession(session);
      return navigate(state?.from ?? '/', { replace: true });
    },
  });
}

export function useLinkToken(): string {
  const { search, hash } = useLocation();
  return new URLSearchParams(search || hash.slice(1)).get('token') ?? '';
}
