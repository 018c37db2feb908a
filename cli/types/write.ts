/** The build runs this, with the folder to fill with what an editor needs. */

import { replaceFolder } from './editor-files.ts';
import { editorFiles } from './files.ts';

replaceFolder(process.argv[2], await editorFiles());
