import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that the environment's `setting` names, or else the first of `names` on the PATH. */
export function findBrowser(setting, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? candidates.find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}, or set ${setting} to its program.`);
  return found;
}
