import type { Migration } from './migration.js';

export const reviews: Migration = () => [];
