// Runs delveclock/ui/warm_up.py a step at a time, leaving room for the referee's own taps.
const PAUSE_MS = 10;

const whenIdle = globalThis.requestIdleCallback ?? ((step) => setTimeout(step, 4 * PAUSE_MS));

export function warmUp(practise) {
  whenIdle(() => practise() && setTimeout(warmUp, PAUSE_MS, practise));
}
