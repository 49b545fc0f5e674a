/* The twin of small_ads.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 40675;
static int rnd(int n) {
  seed = (seed * 7453 + 16533) & 65535;
  return (seed * n) >> 16;
}

static const char *const TERMS[] = {"gdn", "ch", "furn", "pkg", "sv", "pets"};
static const char *const MEANINGS[] = {"a garden", "heating", "furniture", "parking", "a sea view", "pets allowed"};
static const char *const DISTRICTS[] = {"Docks", "Uptown", "Abbey", "Heath"};

typedef struct { int district, rooms, extras, rent, week; } Flat;
static Flat listings[40];
static int count;
static char line[128];

static void write_ad(void) {
  char extras[32] = "", *p = extras;
  for (int i = 0; i < COUNT(TERMS); i++)
    if (!rnd(2)) p = put(put(p, " "), TERMS[i]);
  int rooms = 1 + rnd(4), rent = rooms * 20 + rnd(40);
  bool weekly = !rnd(2);
  p = put(put(put(put_number(put(put(line, PICK(DISTRICTS)), ": "), rooms), " rm,"), extras), ", $");
  put(put_number(p, weekly ? rent : rent * 4), weekly ? " pw" : " pm");
}

static void read_ad(char *rest, Flat *flat, int week) {
  flat->district = index_of(DISTRICTS, COUNT(DISTRICTS), split(&rest, ':'));
  flat->rooms = to_number(split(&rest, ',') + 1);
  flat->extras = 0;
  for (char *extras = split(&rest, ','); extras;) {
    const char *term = split(&extras, ' ');
    if (*term) flat->extras |= 1 << index_of(TERMS, COUNT(TERMS), term);
  }
  rest += 2;
  flat->rent = to_number(split(&rest, ' '));
  if (same(rest, "pw")) flat->rent *= 4;
  flat->week = week;
}

static void serve(void) {
  int rooms = 1 + rnd(3), budget = 200 + rnd(250), avoid = rnd(COUNT(DISTRICTS)), first = rnd(COUNT(TERMS));
  int needs = 1 << first | 1 << rnd(COUNT(TERMS));
  Flat *best = NULL;
  for (Flat *flat = listings; flat < listings + count; flat++) {
    if (flat->rooms < rooms || flat->rent > budget || flat->district == avoid || needs & ~flat->extras) continue;
    if (!best || flat->rent < best->rent) best = flat;
  }
  if (!best) {
    put(put_number(put(put(put(line, "Nothing with "), MEANINGS[first]), " under $"), budget), ".");
    show(line);
    return;
  }
  char *list = put(put_number(put(put(put(line, "Try "), DISTRICTS[best->district]), ", at "), best->rent), " a month, with ");
  char *p = list;
  for (int i = 0, left = best->extras; left; i++, left >>= 1)
    if (left & 1) p = put(p == list ? p : put(p, left == 1 ? " and " : ", "), MEANINGS[i]);
  if (p == list) put(p, "nothing else");
  show(line);
  for (count--; best < listings + count; best++) best[0] = best[1];
}

int run(void) {
  for (int week = 0; week < 48; week++) {
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (week - listings[i].week < 5) listings[kept++] = listings[i];
    count = kept;
    for (int i = 0; i < 8; i++) {
      write_ad();
      show(line);
      read_ad(line, &listings[count++], week);
    }
    for (int i = 0; i < 7; i++) serve();
  }
  return check;
}
