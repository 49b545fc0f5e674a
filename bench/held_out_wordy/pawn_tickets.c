/* The twin of pawn_tickets.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 50783;
static int rnd(int n) {
  seed = (seed * 9077 + 26931) & 65535;
  return (seed * n) >> 16;
}

static const struct {
  const char *name;
  int worth;
} GOODS[] = {{"fiddle", 40}, {"watch", 28}, {"overcoat", 12}, {"sextant", 52}, {"teapot", 8}, {"medal", 16}};
static const char *const STATES[] = {"battered", "plain", "fine"};
static const char *const CUSTOMERS[] = {"Widow Crake", "Sam Tully", "Old Noakes", "Bess Harrow", "Lieutenant Fry"};

typedef struct {
  char ticket[12], goods[20];
  int who, loan, day;
} Pledge;
static Pledge store[64], *book[64], *spare[64];
static int count, spares, till = 500, issued = 100, trust[COUNT(CUSTOMERS)];
static char line[512];

static char seal(const char *stub, const char *end) {
  int sum = 0;
  while (stub < end) sum += *stub++;
  return "ACEHKMPX"[sum & 7];
}

static void lend(int who, int day) {
  Pledge *pledge = book[count++] = spare[--spares];
  int item = rnd(COUNT(GOODS)), state = rnd(COUNT(STATES));
  int loan = (GOODS[item].worth * (state + 1) >> 2) + (trust[who] < 5 ? trust[who] : 5);
  char *p = pledge->ticket;
  for (int i = 0; i < 3; i++) *p++ = upper(GOODS[item].name[i]);
  p = put_number(put(p, "-"), ++issued);
  put(p, (char[]){'-', seal(pledge->ticket, p), 0});
  put(put(put(pledge->goods, STATES[state]), " "), GOODS[item].name);
  pledge->who = who;
  pledge->loan = loan < 1 ? 1 : loan;
  pledge->day = day;
  till -= pledge->loan;
  p = put(put_number(put(put(line, pledge->ticket), ": "), pledge->loan), "s to ");
  put(put(put(p, CUSTOMERS[who]), " on a "), pledge->goods);
}

/* The ticket starts the line, and ends at `end`. */
static void redeem(char *end, int day) {
  int at = 0;
  if (end[-1] != seal(line, end - 2)) {
    put(end, " has been altered");
    return;
  }
  while (at < count && !same(book[at]->ticket, line)) at++;
  if (at == count) {
    put(end, " is not in the book");
    return;
  }
  Pledge *pledge = spare[spares++] = book[at];
  int owed = pledge->loan + 1 + (pledge->loan * (day - pledge->day) >> 5);
  till += owed;
  trust[pledge->who]++;
  for (count--; at < count; at++) book[at] = book[at + 1];
  put(put(put_number(put(put(line, CUSTOMERS[pledge->who]), " pays "), owed), "s for the "), pledge->goods);
}

static void clear_out(int day) {
  const char *window[COUNT(book)];
  int kept = 0, sold = 0;
  for (int i = 0; i < count; i++) {
    Pledge *pledge = book[i];
    if (day - pledge->day <= 14) {
      book[kept++] = pledge;
      continue;
    }
    till += pledge->loan * 2;
    trust[pledge->who] -= 2;
    spare[spares++] = pledge;
    int at = sold++;
    for (; at && compare(window[at - 1], pledge->goods) > 0; at--) window[at] = window[at - 1];
    window[at] = pledge->goods;
  }
  count = kept;
  char *p = put(line, "In the window: ");
  for (int i = 0; i < sold; i++) p = put(i ? put(p, ", ") : p, window[i]);
}

int run(void) {
  for (; spares < COUNT(store); spares++) spare[spares] = &store[spares];
  for (int day = 1, wait = 7; day <= 140; day++) {
    for (int i = 0; i < 3; i++) lend(rnd(COUNT(CUSTOMERS)), day), show(line);
    for (int i = 0; i < 2; i++) {
      char *end = put(line, book[rnd(count)]->ticket);
      if (!rnd(5)) end[-3] = '0' + rnd(10);
      redeem(end, day);
      show(line);
    }
    if (!--wait) clear_out(day), show(line), wait = 7;
  }
  mix(till);
  return check;
}
