import { z } from 'zod';
import type { Json, JsonObject } from '../core/json.js';

export const json = z.unknown() as z.ZodType<Json>;
export const jsonObject = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;
export const time = z.string().meta({ format: 'date-time' });
