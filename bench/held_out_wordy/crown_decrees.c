/* The twin of crown_decrees.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 43477;
static int rnd(int n) {
  seed = (seed * 12597 + 9713) & 65535;
  return (seed * n) >> 16;
}

static const char *const ESTATES[] = {"church", "people", "army", "treasury"};
typedef struct { const char *plea, *grant, *refuse; } Petition;
static const Petition PETITIONS[] = {
  {"Build a cathedral", "church+18 treasury-16", "church-12"},
  {"Lower the salt tax", "people+14 treasury-14", "people-12 treasury+8"},
  {"March on the border", "army+16 people-10 treasury-8", "army-14"},
  {"Sell the abbey lands", "treasury+22 church-20", "church+9"},
  {"Pardon the poachers", "people+11 army-7", "people-15 army+6"},
  {"Hire foreign pikemen", "army+19 treasury-12", "army-9 treasury+5"},
  {"Ban the midsummer fair", "church+10 people-17", "church-11 people+8"}};
static const char *const ROYAL_NAMES[] = {"Osric", "Maud", "Aldous", "Berta"};
static const char *const EPITHETS[4][2] = {
  {"the Heretic", "the Puppet"}, {"the Hated", "the Trampled"}, {"the Conquered", "the Deposed"},
  {"the Penniless", "the Gilded"}};

typedef struct { int power[4]; } Realm;
typedef struct { char title[28]; int years; } Entry;
static Entry chronicle[5];
static int entries, crowned[4];
static char line[64];

static Realm enact(Realm realm, const char *p) {
  while (*p) {
    int estate = 0;
    const char *rest;
    while (!(rest = after(p, ESTATES[estate]))) estate++;
    int amount = to_number(rest + 1);
    realm.power[estate] += *rest == '+' ? amount : -amount;
    for (p = rest + 1; is_digit(*p) || *p == ' ';) p++;
  }
  return realm;
}

static int unrest(const Realm *realm) {
  int sum = 0;
  for (int i = 0; i < 4; i++) sum += (realm->power[i] - 50) * (realm->power[i] - 50);
  return sum;
}

static int downfall(const Realm *realm) {
  for (int i = 0; i < 4; i++)
    if (realm->power[i] <= 0 || realm->power[i] >= 100) return i;
  return -1;
}

static void hold_court(Realm *realm, int wisdom) {
  const Petition *petition = &PICK(PETITIONS);
  Realm granted = enact(*realm, petition->grant), refused = enact(*realm, petition->refuse);
  bool grants = rnd(10) < wisdom ? unrest(&granted) < unrest(&refused) : rnd(2) == 0;
  put(put(line, petition->plea), grants ? "? So be it." : "? Never.");
  show(line);
  *realm = grants ? granted : refused;
}

static void reign(void) {
  int name = rnd(4), wisdom = rnd(7), years = 0;
  Realm realm = {{50, 50, 50, 50}};
  crowned[name]++;
  for (; years < 40 && downfall(&realm) < 0; years++) hold_court(&realm, wisdom);
  int cause = downfall(&realm), at = entries++;
  for (; at && chronicle[at - 1].years > years; at--) chronicle[at] = chronicle[at - 1];
  char *p = put(put_number(put(put(chronicle[at].title, ROYAL_NAMES[name]), " "), crowned[name]), " ");
  put(p, cause < 0 ? "the Old" : EPITHETS[cause][realm.power[cause] > 0]);
  chronicle[at].years = years;
  if (entries > 4) {
    entries--;
    for (int i = 0; i < entries; i++) chronicle[i] = chronicle[i + 1];
  }
  for (int i = entries; i--;) {
    put(put_number(put(put(line, chronicle[i].title), ", "), chronicle[i].years), " years");
    show(line);
  }
}

int run(void) {
  for (int monarch = 0; monarch < 28; monarch++) reign();
  return check;
}
