import { z } from 'zod';

// Zod would try to compile its checks with `new Function`, which the content security policy reports.
z.config({ jitless: true });
