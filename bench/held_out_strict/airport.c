/* The twin of airport.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 467;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

typedef struct {
  int fuel, heavy, seats;
} Plane;

static Plane air[48];
static int n, busy;
static int land(void) {
  if (busy > 0) {
    busy--;
    return 0;
  }
  if (!n) return 0;
  for (int i = 1; i < n; i++) {
    Plane p = air[i];
    int j = i;
    for (; j > 0 && air[j - 1].fuel > p.fuel; j--) air[j] = air[j - 1];
    air[j] = p;
  }
  Plane first = air[0];
  n--;
  for (int i = 0; i < n; i++) air[i] = air[i + 1];
  busy = first.heavy ? 3 : 1;
  return first.seats;
}

int run(void) {
  int diverted = 0;
  for (int t = 0; t < 1200; t++) {
    if (rnd(10) < 5) {
      air[n].fuel = 10 + rnd(30);
      air[n].heavy = rnd(3) == 0;
      air[n++].seats = rnd(200);
    }
    int kept = 0;
    for (int i = 0; i < n; i++) if (--air[i].fuel > 0) air[kept++] = air[i];
    diverted += n - kept;
    n = kept;
    mix(land());
  }
  mix(diverted);
  return check;
}
