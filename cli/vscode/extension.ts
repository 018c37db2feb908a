/** The VS Code extension. The debugger itself is the project's engine, so the two never differ in version. */

import { resolve } from 'node:path';
import { debug, DebugAdapterExecutable, type ExtensionContext, workspace } from 'vscode';
import { adapterCommand } from './adapter-command.ts';

export function activate({ subscriptions }: ExtensionContext): void {
  subscriptions.push(
    debug.registerDebugAdapterDescriptorFactory('moonstage', {
      createDebugAdapterDescriptor({ configuration, workspaceFolder }) {
        const cwd = workspaceFolder?.uri.fsPath ?? '.';
        const setting = workspace.getConfiguration('moonstage', workspaceFolder).get('cli', '');
        const [command, args] = adapterCommand(resolve(cwd, String(configuration.project)), setting);
        return new DebugAdapterExecutable(command, args, { cwd });
      },
    }),
  );
}
