/** Whether a name had bytes that are not UTF-8, as in a file that was saved in a Windows code page. */
export function isMisread(name: string): boolean {
  return name.includes('\uFFFD');
}

/** For a name that comes twice. If it was misread, it may stand for two different names. */
export function checkDistinct(name: string): void {
  if (isMisread(name)) throw new Error(`names such as "${name}" cannot be told apart; save the file as UTF-8`);
}
