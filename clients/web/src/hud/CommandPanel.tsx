import { listCommands } from "../game/commands";
import type { Command } from "../game/commands";
import type { Session } from "../game/session";

const KEY_NAMES: Partial<Record<string, string>> = { BACKSPACE: "Bksp", DELETE: "Del" };

function CommandButton({ command }: { command: Command }) {
  const { label, key, note, description, dimmed, lit } = command;
  return (
    <button
      class={dimmed ? "dimmed" : undefined}
      title={description}
      aria-pressed={lit}
      onClick={({ shiftKey }) => command.press({ shift: shiftKey, byKey: false })}
    >
      {key && (
        <kbd class="for-mouse" aria-hidden>
          {KEY_NAMES[key] ?? key}
        </kbd>
      )}
      {label} {note && <small>{note}</small>}
    </button>
  );
}

export function CommandPanel({ session }: { session: Session }) {
  return (
    <section class="commands" aria-label="Orders">
      {listCommands(session).map((group, i) => (
        <div key={i}>
          {group.map((command, j) => (
            <CommandButton key={j} command={command} />
          ))}
        </div>
      ))}
    </section>
  );
}
