import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

/** Runs the built command. */
export function moonstage(args, options = {}) {
  // No test reaches a server that needs more certificates, and Node takes a while to read them at each start.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = options.env ?? process.env;
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { ...options, env }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}
