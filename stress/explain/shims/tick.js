// Times the marks that ticks.py has put in a JavaScript program, as tick.c does.
var sullae_state;
function sullae_tick(mark) {
  const state = (sullae_state ??= { spent: [], counts: [], calls: 0, then: 0, last: 0 });
  const before = state.last;
  state.last = mark;
  if (!state.then && ++state.calls > 64 && state.calls % 64) return;
  const now = Math.round(performance.now() * 1000);
  if (now < MICROSECONDS) return;
  state.spent[before] = (state.spent[before] ?? 0) + now - (state.then || MICROSECONDS);
  state.counts[mark] = (state.counts[mark] ?? 0) + 1;
  state.then = now;
  if (now < 2 * MICROSECONDS) return;
  state.spent.forEach((spent, each) =>
    require("fs").writeSync(2, `\nsullae-tick ${each} ${state.counts[each] ?? 0} ${spent}\n`),
  );
  process.exit();
}
