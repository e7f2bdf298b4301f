import type { Migration } from './migration.js';

export const extraction: Migration = () => [];
