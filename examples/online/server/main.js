// @ts-check
import { startServer } from './mosaic.js';

/** As in src/address.lua. */
const PORT = 8001;

await startServer(PORT, (error) => console.error(`A client was dropped: ${String(error)}`));
console.log(`Mosaic's server is on 127.0.0.1:${PORT}`);
