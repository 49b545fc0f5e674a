/* The twin of dig_catalogue.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 32824;
static int rnd(int n) {
  seed = (seed * 13173 + 1547) & 65535;
  return (seed * n) >> 16;
}

static const struct {
  const char *name;
  int year;
} WARES[] = {{"corded", 120}, {"black slip", 340}, {"red gloss", 510}, {"green glaze", 880}, {"tin glaze", 1240}};
static const char *const FORMS[] = {"jug", "bowl", "lamp"};
static const char *const PIECES[] = {"rim", "wall", "base", "handle"};
static const char *const LAYERS[] = {"I", "II", "III", "IV"};

typedef struct {
  char label[12];
  uint8_t depth, ware, form, piece;
} Sherd;
typedef struct { const Sherd *first, *pieces[COUNT(PIECES)]; } Pot;
static Sherd finds[64];
static Pot pots[COUNT(WARES)][COUNT(FORMS)];
static uint8_t counts[3][3][COUNT(LAYERS)];
static int contexts;
static char line[96];

static void dig(Sherd *sherd) {
  int depth = sherd->depth = rnd(4), x = rnd(3), y = rnd(3), number = ++counts[x][y][depth];
  char *p = sherd->label;
  contexts += number == 1;
  *p++ = 'A' + x;
  *p++ = '1' + y;
  *p++ = '/';
  put_number(put(put(p, LAYERS[depth]), "."), number);
  sherd->ware = 3 - depth + !rnd(9);
  sherd->form = rnd(COUNT(FORMS));
  sherd->piece = rnd(COUNT(PIECES));
}

static void mend(const Pot *pot) {
  char *list = put(put(put(put(line, "The "), WARES[pot->first->ware].name), " "), FORMS[pot->first->form]), *p = list;
  for (int i = 0; i < COUNT(PIECES); i++)
    if (!pot->pieces[i]) p = put(put(p, p > list ? ", " : " lacks "), PIECES[i]);
  if (p == list)
    for (int i = 0; i < COUNT(PIECES); i++) p = put(put(p, i ? " + " : " is whole: "), pot->pieces[i]->label);
  show(line);
}

static void season(void) {
  Pot *order[COUNT(WARES) * COUNT(FORMS)];
  int latest[COUNT(LAYERS)] = {0}, count = 0;
  memset(counts, 0, sizeof counts);
  memset(pots, 0, sizeof pots);
  contexts = 0;
  for (Sherd *sherd = finds; sherd < finds + COUNT(finds); sherd++) {
    dig(sherd);
    Pot *pot = &pots[sherd->ware][sherd->form];
    if (!pot->first) pot->first = sherd, order[count++] = pot;
    if (!pot->pieces[sherd->piece]) pot->pieces[sherd->piece] = sherd;
    if (WARES[sherd->ware].year > latest[sherd->depth]) latest[sherd->depth] = WARES[sherd->ware].year;
    put(put(put(line, sherd->label), " "), PIECES[sherd->piece]);
    show(line);
  }
  for (int i = 0; i < count; i++) mend(order[i]);
  for (int i = 0; i < COUNT(LAYERS); i++) {
    if (!latest[i]) continue;
    put_number(put(put(put(line, "Layer "), LAYERS[i]), ": after "), latest[i]);
    show(line);
  }
  mix(contexts);
}

int run(void) {
  for (int year = 0; year < 18; year++) season();
  return check;
}
