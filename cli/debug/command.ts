import type { Command } from 'commander';

export function addDebugCommand(program: Command): void {
  program
    .command('debug')
    .description('speak the Debug Adapter Protocol on stdin and stdout, for an editor that debugs run, test or dev')
    .action(async () => {
      const { LuaDebugSession } = await import('./session.ts');
      new LuaDebugSession().start(process.stdin, process.stdout);
    });
}
