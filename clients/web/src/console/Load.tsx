import type { Metrics } from "./api";

/** `before` is the look before this one, for what only counts up. */
export function Load({ now, before }: { now: Metrics; before: Metrics }) {
  const rise = (name: string) => (now[name] ?? 0) - (before[name] ?? 0);
  const perTick = (name: string) => rise(name) / Math.max(rise("tick_duration_seconds_count"), 1);
  const figures: [string, string | number | undefined, boolean?][] = [
    ["Players", now.players],
    ["Units", now.units?.toLocaleString()],
    ["Load", `${Math.round(100 * (now.load_ratio ?? 0))}%`, now.overloaded === 1],
    ["A tick", `${(1000 * perTick("tick_duration_seconds_sum")).toFixed(2)} ms`],
    [
      "Late ticks",
      `${Math.round(100 * perTick("tick_overruns_total"))}%`,
      rise("tick_overruns_total") > 0,
    ],
    ["Memory", `${Math.round((now.process_resident_memory_bytes ?? 0) / 1e6)} MB`],
  ];
  return (
    <section aria-label="Load">
      <dl class="load">
        {figures.map(([name, value, alarming]) => (
          <div class="card">
            <dt>{name}</dt>
            <dd class={alarming ? "error" : undefined}>{value}</dd>
          </div>
        ))}
      </dl>
      {now.overloaded === 1 && (
        <p class="error">The server is overloaded, and takes no new match.</p>
      )}
      {now.draining === 1 && <p class="error">The server is draining, and takes no new match.</p>}
    </section>
  );
}
