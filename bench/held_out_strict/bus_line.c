/* The twin of bus_line.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 4242;
static int check;

static int rnd(int n) {
  seed = (seed * 8253 + 2531) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { STOPS = 8, GAP = 20, ROOM = 32 };
enum { ADULT, CHILD, PASS };
typedef struct { uint8_t kind, to, discount; int since; } Passenger;
typedef struct { Passenger items[ROOM]; int head, size; } Queue;
typedef struct { int pos, wait, seats, count; Passenger riders[20]; } Bus;

static Queue stops[STOPS];
static Bus buses[4];
static int now, takings, walked_away;

static Passenger shift(Queue *q) {
  Passenger first = q->items[q->head];
  q->head = (q->head + 1) & (ROOM - 1);
  q->size--;
  return first;
}

static void arrive(int from) {
  Passenger p = {ADULT, (from + 1 + rnd(STOPS - 1)) & (STOPS - 1), 0, now};
  int r = rnd(6);
  if (r == 0) p.kind = CHILD;
  else if (r == 1) {
    p.kind = PASS;
    p.discount = 10 + rnd(40);
  }
  Queue *q = &stops[from];
  q->items[(q->head + q->size++) & (ROOM - 1)] = p;
}

static int fare(const Passenger *p, int from) {
  int full = 40 + 15 * ((p->to - from) & (STOPS - 1));
  if (p->kind == CHILD) return full >> 1;
  if (p->kind == PASS) return full * (100 - p->discount) / 100;
  return full;
}

static void serve(Bus *b, int stop) {
  int kept = 0;
  for (int i = 0; i < b->count; i++)
    if (b->riders[i].to != stop) b->riders[kept++] = b->riders[i];
  b->wait = b->count - kept;
  b->count = kept;
  while (stops[stop].size && b->count < b->seats) {
    Passenger p = shift(&stops[stop]);
    takings += fare(&p, stop);
    b->riders[b->count++] = p;
    b->wait += 2;
  }
}

static void update(Bus *b) {
  if (b->wait > 0) {
    b->wait--;
    return;
  }
  if (++b->pos == STOPS * GAP) b->pos = 0;
  if (b->pos % GAP == 0) serve(b, b->pos / GAP);
}

int run(void) {
  for (int i = 0; i < 4; i++) {
    buses[i].pos = i * 2 * GAP;
    buses[i].seats = i == 3 ? 20 : 12;
  }
  for (now = 0; now < 4000; now++) {
    if (rnd(5) < 2) arrive(rnd(STOPS));
    for (int i = 0; i < 4; i++) update(&buses[i]);
    for (Queue *q = stops; q < stops + STOPS; q++)
      if (q->size && now - q->items[q->head].since > 120) {
        shift(q);
        walked_away++;
      }
    if (now % 10 == 0) {
      int queued = 0;
      for (int i = 0; i < STOPS; i++) queued += stops[i].size;
      mix(takings + walked_away + queued);
    }
  }
  return check;
}
