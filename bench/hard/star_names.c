/* The twin of star_names.ce. */
#include <stdbool.h>

static int seed;
static int hash;

static int randomBelow(int n) {
  seed = (seed * 3533 + 4711) & 65535;
  return (seed * n) >> 16;
}

static void addHash(int value) {
  hash = (hash * 33 + value) & 0xFFFFFF;
}

typedef struct Node { struct Node *child, *sibling; char letter; bool star; } Node;
typedef struct { char chars[12]; int length; } Name;
static const char *const SYLLABLES[10] = {
  "al", "be", "ca", "dra", "el", "ke", "ri", "tau", "ve", "zar",
};
static Node nodes[300];
static int node_count;
static Name hits[3];
static int hit_count;

static void star_name(Name *name) {
  name->length = 0;
  for (int n = 2 + randomBelow(2); n > 0; n--) {
    const char *s = SYLLABLES[randomBelow(10)];
    while (*s) name->chars[name->length++] = *s++;
  }
}

static void insert(const Name *name) {
  Node *node = nodes;
  for (int i = 0; i < name->length; i++) {
    char letter = name->chars[i];
    Node **link = &node->child;
    while (*link && (*link)->letter < letter) link = &(*link)->sibling;
    if (!*link || (*link)->letter != letter) {
      Node *fresh = &nodes[++node_count];
      fresh->letter = letter;
      fresh->sibling = *link;
      *link = fresh;
    }
    node = *link;
  }
  node->star = true;
}

static void collect(const Node *node, Name *prefix) {
  if (node->star) hits[hit_count++] = *prefix;
  for (const Node *c = node->child; c && hit_count < 3; c = c->sibling) {
    prefix->chars[prefix->length++] = c->letter;
    collect(c, prefix);
    prefix->length--;
  }
}

static void suggest(Name typed) {
  const Node *node = nodes;
  hit_count = 0;
  for (int i = 0; i < typed.length; i++) {
    node = node->child;
    while (node && node->letter != typed.chars[i]) node = node->sibling;
    if (!node) return;
  }
  collect(node, &typed);
}

int run(void) {
  seed = 17262;
  hash = 0;
  Name name;
  for (int s = 0; s < 60; s++) {
    star_name(&name);
    insert(&name);
  }
  for (int q = 0; q < 70; q++) {
    star_name(&name);
    int full = name.length;
    for (name.length = 1; name.length <= full; name.length++) {
      suggest(name);
      for (int i = 0; i < hit_count; i++) addHash(hits[i].length * 128 + hits[i].chars[hits[i].length - 1]);
    }
  }
  return hash;
}
