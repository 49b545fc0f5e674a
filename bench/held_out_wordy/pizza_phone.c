/* The twin of pizza_phone.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 59076;
static int rnd(int n) {
  seed = (seed * 10861 + 17793) & 65535;
  return (seed * n) >> 16;
}

enum { CHEESE, HAM, OLIVES, ONION, CHILLI, ANCHOVY, EGG, KINDS };
static const char *const TOPPINGS[] = {"cheese", "ham", "olives", "onion", "chilli", "anchovy", "egg"};
static const int PRICES[] = {2, 3, 1, 1, 1, 3, 2};
typedef struct { uint8_t on[KINDS]; } Pizza;
static const char *const MENU_NAMES[] = {"plain", "sailor", "devil", "brunch"};
static const Pizza MENU[] = {
  {{[CHEESE] = 1}}, {{[CHEESE] = 1, [ANCHOVY] = 1, [OLIVES] = 1}}, {{[CHEESE] = 1, [HAM] = 1, [CHILLI] = 2}},
  {{[HAM] = 1, [EGG] = 1, [ONION] = 1}}};
static const char *const CALLERS[] = {"Ravi", "Mo", "Tess", "Big Lou", "Ingrid", "Flat 9"};
enum { NO, EXTRA, DOUBLE };
static const char *const CHANGES[] = {"no", "extra", "double"};
static const char *const JOINTS[] = {", ", " and ", " but "};

static Pizza usuals[COUNT(CALLERS)];
static int regulars, stock[KINDS];
static char line[128];

static void speak(char *p, int caller) {
  p = regulars >> caller & 1 && !rnd(3) ? put(p, "the usual") : put(put(p, "one "), PICK(MENU_NAMES));
  for (int n = rnd(4); n > 0; n--) {
    p = put(p, PICK(JOINTS));
    p = put(put(p, PICK(CHANGES)), " ");
    p = put(p, PICK(TOPPINGS));
  }
}

/* Gives the word that ends a clause, and moves on to the next clause. */
static const char *last_word(char **rest) {
  char *word = *rest, *p = word;
  while (*p >= 'a') p++;
  *rest = NULL;
  for (int i = 0; *p && !*rest; i++) *rest = (char *)after(p, JOINTS[i]);
  *p = 0;
  return word;
}

static Pizza understand(int caller, char *rest) {
  split(&rest, ' ');
  int base = index_of(MENU_NAMES, COUNT(MENU), last_word(&rest));
  Pizza pizza = base < 0 ? usuals[caller] : MENU[base];
  while (rest) {
    int change = index_of(CHANGES, COUNT(CHANGES), split(&rest, ' '));
    uint8_t *amount = &pizza.on[index_of(TOPPINGS, KINDS, last_word(&rest))];
    *amount = change == NO ? 0 : change == DOUBLE ? 2 : *amount + (*amount < 3);
  }
  return pizza;
}

static int answer(void) {
  int caller = rnd(COUNT(CALLERS)), price = 5;
  char *words = put(put(line, CALLERS[caller]), ": ");
  speak(words, caller);
  show(line);
  Pizza pizza = understand(caller, words);
  for (int i = 0; i < KINDS; i++) {
    if (stock[i] >= pizza.on[i]) continue;
    put(put(put(line, "Sorry, we are out of "), TOPPINGS[i]), ".");
    show(line);
    return 0;
  }
  usuals[caller] = pizza;
  regulars |= 1 << caller;
  char *list = put(line, "Kitchen: "), *p = list;
  for (int i = 0; i < KINDS; i++) {
    if (!pizza.on[i]) continue;
    stock[i] -= pizza.on[i];
    price += PRICES[i] * pizza.on[i];
    if (p > list) p = put(p, " + ");
    if (pizza.on[i] > 1) p = put(put_number(p, pizza.on[i]), "x ");
    p = put(p, TOPPINGS[i]);
  }
  show(line);
  return price;
}

int run(void) {
  for (int night = 0; night < 16; night++) {
    int takings = 0;
    for (int i = 0; i < KINDS; i++) stock[i] = i == CHEESE ? 30 : 14;
    for (int i = 0; i < 26; i++) takings += answer();
    mix(takings);
  }
  return check;
}
