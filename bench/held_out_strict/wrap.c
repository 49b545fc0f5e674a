/* The twin of wrap.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2317;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static const char WORDS[11][7] = {"hear", "ye", "the", "king", "has", "lost", "his", "dragon", "and", "offers", "gold"};
static char said[224], lines[30][28];
static int lens[30];
int run(void) {
  for (int s = 0; s < 130; s++) {
    int n = 0, row = 0, from = 0;
    for (int i = 0; i < 30; i++) {
      for (const char *p = WORDS[rnd(11)]; *p; p++) said[n++] = *p;
      said[n++] = ' ';
    }
    int width = 16 + rnd(12);
    lens[0] = 0;
    for (int i = 0; i < n; i++) {
      if (said[i] != ' ') continue;
      if (lens[row] + 1 + i - from > width) lens[++row] = 0;
      if (lens[row]) lines[row][lens[row]++] = ' ';
      while (from < i) lines[row][lens[row]++] = said[from++];
      from++;
    }
    for (int r = 0; r < row + 1; r++) mix(lens[r] + lines[r][0]);
  }
  return check;
}
