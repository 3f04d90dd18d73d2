/** Something wrong in a scenario's files. */
export interface Problem {
  severity: "error" | "warning";
  /** As it was given, or "" if that is not known. */
  file: string;
  /** From 1, or 0 if that is not known. */
  line: number;
  message: string;
}

/** The loader says "file:line: cause", or "file: cause". */
export function parseProblem(severity: Problem["severity"], text: string): Problem {
  const [, file = "", line = "0", message = text] = /^(.+?)(?::(\d+))?: (.*)$/s.exec(text) ?? [];
  return { severity, file, line: Number(line), message };
}
