/* The twin of bonsai_pruner.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 16509;
static int rnd(int n) {
  seed = (seed * 14869 + 2893) & 65535;
  return (seed * n) >> 16;
}

/* A path is a number: the trunk is 1, and the forks of n are 2n and 2n + 1. */
enum { PATHS = 64 };
static struct {
  bool there;
  int16_t age, leaves;
} tree[PATHS * 2];
/* The twigs, oldest first, which is the order in which they grow. */
static uint8_t twigs[PATHS];
static int count;
static char line[400];

static void sprout(int path, int age, int leaves) {
  tree[path].there = true;
  tree[path].age = age;
  tree[path].leaves = leaves;
  twigs[count++] = path;
}

static void grow(void) {
  for (int i = 0, old = count; i < old; i++) {
    int path = twigs[i], shoot = path * 2 + rnd(2), leaves = tree[path].leaves + rnd(4) - (tree[shoot].there ? 2 : 0);
    tree[path].age++;
    tree[path].leaves = leaves < 0 ? 0 : leaves;
    if (shoot < PATHS && !tree[shoot].there && rnd(3)) sprout(shoot, 0, 2);
  }
}

static int weight(int path) {
  return tree[path].there ? tree[path].leaves + 1 + weight(path * 2) + weight(path * 2 + 1) : 0;
}

static int fell(int path) {
  if (!tree[path].there) return 0;
  tree[path].there = false;
  return 1 + fell(path * 2) + fell(path * 2 + 1);
}

static char *directions(char *p, int path) {
  return path == 1 ? put(p, "trunk") : put(directions(p, path >> 1), path & 1 ? "-right" : "-left");
}

static int choose_cut(int path, int allowed) {
  int left = weight(path * 2), right = weight(path * 2 + 1), fork = path * 2 + (left < right);
  if (left + right == 0) return path;
  return (left < right ? right : left) <= allowed ? fork : choose_cut(fork, allowed);
}

static void prune(void) {
  int lean = weight(2) - weight(3), kept = 0;
  if (lean < 0) lean = -lean;
  if (lean < 8 && count < 24) {
    show("The tree is left in peace.");
    return;
  }
  int cut = choose_cut(1, lean > 14 ? lean : 14);
  char *p = put(put_number(put(directions(put(line, "Cut "), cut), ", aged "), tree[cut].age), ", with ");
  put(put_number(p, fell(cut)), " twigs.");
  show(line);
  for (int i = 0; i < count; i++)
    if (tree[twigs[i]].there) twigs[kept++] = twigs[i];
  count = kept;
}

static char *put_tips(char *p, int path, char *name, int size) {
  if (!tree[path].there) return p;
  name[size++] = path == 1 ? 'T' : "lr"[path & 1];
  if (tree[path * 2].there || tree[path * 2 + 1].there) return put_tips(put_tips(p, path * 2, name, size), path * 2 + 1, name, size);
  name[size] = 0;
  return put_number(put(put(p > line ? put(p, " ") : p, name), ":"), tree[path].leaves);
}

int run(void) {
  for (int pot = 0; pot < 6; pot++) {
    char name[8];
    memset(tree, 0, sizeof tree);
    count = 0;
    sprout(1, 3, 0);
    sprout(2, 1, 2);
    sprout(3, 1, 2);
    for (int year = 1, wait = 3; year <= 30; year++) {
      grow();
      prune();
      if (--wait) continue;
      wait = 3;
      put_tips(line, 1, name, 0);
      show(line);
    }
  }
  return check;
}
