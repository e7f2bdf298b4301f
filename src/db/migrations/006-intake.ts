import type { Migration } from './migration.js';

export const intake: Migration = () => [];
