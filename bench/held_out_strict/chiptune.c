/* The twin of chiptune.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 418;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {OFF, ATTACK, DECAY};
typedef struct {
  int pattern[16], fade, volume, pitch, phase;
} Channel;

static Channel song[4];
static int tick(Channel *c) {
  if (c->phase == ATTACK) {
    c->volume += 16;
    if (c->volume >= 64) c->phase = DECAY;
  } else if (c->phase == DECAY) {
    c->volume -= c->fade;
    if (c->volume <= 0) {
      c->volume = 0;
      c->phase = OFF;
    }
  }
  return c->volume * (c->pitch % 12 + 1) >> (4 - c->pitch / 12);
}

int run(void) {
  for (int c = 0; c < 4; c++) {
    for (int i = 0; i < 16; i++) song[c].pattern[i] = rnd(3) == 0 ? -1 : rnd(48);
    song[c].fade = 2 + rnd(6);
  }
  for (int f = 0; f < 2400; f++) for (int c = 0; c < 4; c++) {
    if (f % 6 == 0) {
      int note = song[c].pattern[f / 6 % 16];
      if (note >= 0) {
        song[c].pitch = note;
        song[c].phase = ATTACK;
      }
    }
    mix(tick(&song[c]));
  }
  return check;
}
