import type { ColumnDefinitionBuilder, Compilable } from 'kysely';
import type { Dialect } from '../dialect.js';

export type Migration = (dialect: Dialect) => Compilable[];

type Column = ColumnDefinitionBuilder;

export const required = (column: Column) => column.notNull();
export const primary = (column: Column) => column.notNull().primaryKey();
export const zero = (column: Column) => column.notNull().defaultTo(0);
export const childOf = (target: string) => (column: Column) =>
  column.notNull().references(target).onDelete('cascade');
