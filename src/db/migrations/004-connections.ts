import type { Migration } from './migration.js';

export const connections: Migration = () => [];
