import { account } from './account.ts';
import { framer } from './framer.ts';

export default [account, framer];
