import type { Hero } from "../game/hero";

/** A stick and an attack button, shown on touch screens. */
export function TouchControls({ hero }: { hero: Hero }) {
  const push = (event: PointerEvent) => {
    if (!event.buttons) return;
    const radius = (event.currentTarget as HTMLElement).clientWidth / 2;
    const [x, y] = [event.offsetX / radius - 1, event.offsetY / radius - 1];
    const length = Math.max(Math.hypot(x, y), 0.7);
    hero.stick = { x: x / length, y: y / length };
  };
  const letGo = () => (hero.stick = { x: 0, y: 0 });
  return (
    <div class="touch-controls for-touch">
      <div class="stick" onPointerDown={push} onPointerMove={push} onLostPointerCapture={letGo}>
        Move
      </div>
      <div
        onPointerDown={() => (hero.attacking = true)}
        onLostPointerCapture={() => (hero.attacking = false)}
      >
        Attack
      </div>
    </div>
  );
}
