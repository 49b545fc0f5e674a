/* The twin of maze_union.ce. */
#include <stdint.h>
#include <stdbool.h>
#include <stddef.h>

static int seed = 1502;
static int roll(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static int check;
static void mix(int value) {
  check = (check * 31 + value) & 0xFFFFF;
}

static uint16_t parent[1024];
static int root(int i) {
  if (parent[i] != i) parent[i] = root(parent[i]);
  return parent[i];
}

static bool join(int a, int b) {
  a = root(a);
  b = root(b);
  if (a == b) return false;
  if (a < b) parent[b] = a;
  else parent[a] = b;
  return true;
}

int run(void) {
  for (int i = 0; i < 1024; i++) parent[i] = i;
  for (int i = 0; i < 4000; i++) {
    int room = roll(1024);
    if (roll(2) == 0) {
      if ((room & 31) < 31 && join(room, room + 1)) mix(room);
    } else if (room >> 5 < 31 && join(room, room + 32)) mix(-room);
  }
  return check;
}
