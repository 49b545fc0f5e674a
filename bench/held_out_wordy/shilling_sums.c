/* The twin of shilling_sums.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 10785;
static int rnd(int n) {
  seed = (seed * 9269 + 2961) & 65535;
  return (seed * n) >> 16;
}

static const struct { const char *name, *price; } GOODS[] = {
  {"ribbon", "4d"}, {"calico", "1s 3d"}, {"lace", "2s 11d"}, {"buttons", "7d"}, {"velvet", "6s"}, {"gloves", "3s 6d"}};
static const struct { const char *name; int worth; } COINS[] = {
  {"sovereign", 240}, {"crown", 60}, {"florin", 24}, {"shilling", 12}, {"sixpence", 6}, {"threepence", 3},
  {"penny", 1}};

typedef struct { int count[7]; } Drawer;
static Drawer drawer;
static char line[128];

static int to_pence(const char *price) {
  int sum = 0, n = 0;
  for (; *price; price++) {
    if (is_digit(*price)) n = n * 10 + *price - '0';
    else if (*price != ' ') sum += n * (*price == 'L' ? 240 : *price == 's' ? 12 : 1), n = 0;
  }
  return sum;
}

static char *written(char *out, int pence) {
  static const char *const UNITS[] = {"L", "s", "d"};
  int amounts[] = {pence / 240, pence / 12 % 20, pence % 12};
  char *p = out;
  for (int i = 0; i < 3; i++)
    if (amounts[i]) p = put(put_number(put(p, p > out ? " " : ""), amounts[i]), UNITS[i]);
  return p;
}

static bool count_out(Drawer *left, int owed, int *given) {
  for (int c = 0; c < 7; c++) {
    int n = 0;
    for (; left->count[c] && owed >= COINS[c].worth; n++) left->count[c]--, owed -= COINS[c].worth;
    given[c] = n;
  }
  return owed == 0;
}

static void serve(void) {
  int total = 0, given[7];
  char *p = line;
  for (int n = 1 + rnd(3); n--;) {
    int item = rnd(6), count = 1 + rnd(4);
    total += count * to_pence(GOODS[item].price);
    p = put(put(put(put(put_number(p, count), " "), GOODS[item].name), " at "), GOODS[item].price);
    p = put(p, n ? ", " : ": ");
  }
  written(p, total);
  show(line);
  int coin = rnd(5), worth = COINS[coin].worth, tendered = (total + worth - 1) / worth, due = tendered * worth - total;
  Drawer left = drawer;
  left.count[coin] += tendered;
  if (!count_out(&left, due, given)) {
    put(written(put(line, "I cannot find "), due), ", madam.");
    show(line);
    return;
  }
  drawer = left;
  if (!due) return;
  p = line;
  for (int c = 0; c < 7; c++)
    if (given[c]) p = put(put(put_number(put(p, p > line ? ", " : "Your change: "), given[c]), " "), COINS[c].name);
  show(line);
}

int run(void) {
  for (int day = 0; day < 22; day++) {
    int sum = 0;
    for (int c = 0; c < 7; c++) drawer.count[c] = 6;
    for (int customer = 0; customer < 12; customer++) serve();
    for (int c = 0; c < 7; c++) sum += drawer.count[c] * COINS[c].worth;
    written(put(line, "Banked "), sum);
    show(line);
  }
  return check;
}
