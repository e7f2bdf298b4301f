import type { ComponentType } from 'react';
import { createBrowserRouter, type RouteObject } from 'react-router';
import { Crash, NotFound } from './Crash.js';
import { SignedIn, Starting } from './SignedIn.js';

function screen(path: string, load: () => Promise<{ default: ComponentType }>): RouteObject {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const OPEN = [
  screen('sign-in', () => import('../sign-in/SignInScreen.js')),
  screen('setup', () => import('../sign-in/SetupScreen.js')),
  screen('invite', () => import('../sign-in/InviteScreen.js')),
  screen('reset', () => import('../sign-in/ResetScreen.js')),
];

const SCREENS = [
  screen('', () => import('../home/HomeScreen.js')),
  screen('workflows', () => import('../workflows/WorkflowsScreen.js')),
  screen('workflows/:slug', () => import('../editor/EditorScreen.js')),
  screen('gallery', () => import('../gallery/GalleryScreen.js')),
  screen('runs', () => import('../runs/RunsScreen.js')),
  screen('runs/:id', () => import('../run/RunScreen.js')),
  screen('reviews', () => import('../reviews/QueueScreen.js')),
  screen('reviews/:id', () => import('../reviews/ReviewScreen.js')),
  screen('waiting', () => import('../waiting/WaitingScreen.js')),
  screen('documents', () => import('../documents/DocumentsScreen.js')),
  screen('documents/:id', () => import('../documents/DocumentScreen.js')),
  screen('stores', () => import('../stores/StoresScreen.js')),
  screen('stores/:slug', () => import('../stores/StoreScreen.js')),
  screen('settings/*', () => import('../settings/SettingsScreen.js')),
  { path: '*', Component: NotFound },
];

export const router = createBrowserRouter([
  {
    path: '/',
    ErrorBoundary: Crash,
    HydrateFallback: Starting,
    // The inner boundary keeps the navigation in place when one screen breaks.
    children: [...OPEN, { Component: SignedIn, children: [{ ErrorBoundary: Crash, children: SCREENS }] }],
  },
]);
