/* The twin of marble_chain.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 2003;
static int check;

static int rnd(int n) {
  seed = (seed * 11549 + 8643) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int max(int a, int b) { return a > b ? a : b; }

enum { PLAIN, FREEZE, REVERSE };
typedef struct { uint8_t colour, power; } Marble;
typedef struct { int from, to; } Run;

static Marble chain[56];
static uint8_t loaded[3];
static int count, progress, frozen, score;

static Marble new_marble(void) {
  int colour = rnd(5), r = rnd(24);
  return (Marble){colour, r == 0 ? FREEZE : r == 1 ? REVERSE : PLAIN};
}

static Run run_around(int index, int colour) {
  Run r = {index, index};
  while (r.from > 0 && chain[r.from - 1].colour == colour) r.from--;
  while (r.to < count && chain[r.to].colour == colour) r.to++;
  return r;
}

static void cut(int from, int to) {
  while (to < count) chain[from++] = chain[to++];
  count = from;
}

static void pop(int index, int combo) {
  Run r = run_around(index, chain[index].colour);
  if (r.to - r.from < 3) return;
  for (int i = r.from; i < r.to; i++) {
    if (chain[i].power == FREEZE) frozen += 20;
    else if (chain[i].power == REVERSE) progress = max(0, progress - 40);
  }
  score += (r.to - r.from) * 10 * combo;
  cut(r.from, r.to);
  if (r.from > 0 && r.from < count && chain[r.from - 1].colour == chain[r.from].colour) pop(r.from, combo + 1);
}

static void shoot(void) {
  int colour = loaded[0], index = 0, longest = -1;
  loaded[0] = loaded[1];
  loaded[1] = loaded[2];
  loaded[2] = rnd(5);
  for (int i = 0; i < count; i++) {
    Run r = run_around(i, colour);
    if (r.to - r.from > longest) longest = r.to - r.from, index = i;
  }
  if (rnd(5) == 0) index = rnd(count);
  for (int i = count++; i > index; i--) chain[i] = chain[i - 1];
  chain[index] = (Marble){colour, PLAIN};
  pop(index, 1);
}

int run(void) {
  while (count < 20) chain[count++] = new_marble();
  for (int i = 0; i < 3; i++) loaded[i] = rnd(5);
  for (int frame = 0; frame < 6000; frame++) {
    if (frozen > 0) frozen--;
    else if (++progress % 12 == 0) chain[count++] = new_marble();
    if (frame % 10 == 0 && count > 0) {
      shoot();
      mix(score + count + progress / 12);
    }
    if (count > 50) cut(0, 25);
  }
  return check;
}
