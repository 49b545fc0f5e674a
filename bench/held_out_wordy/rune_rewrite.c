/* The twin of rune_rewrite.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 39494;
static int rnd(int n) {
  seed = (seed * 5621 + 16305) & 65535;
  return (seed * n) >> 16;
}

typedef struct { const char *from, *to; int from_size, to_size; } Law;
static const Law LAWS[] = {
  {"fu", "uf", 2, 2}, {"k", "ra", 1, 2}, {"aa", "f", 2, 1}, {"ur", "k", 2, 1}, {"ff", "u", 2, 1}, {"ak", "ku", 2, 2}};
enum { LONGEST = 8, SLOTS = 512 };

typedef struct { char row[LONGEST + 1]; uint8_t size, law, at; short before; } Move;
static Move queue[400];
static short table[SLOTS];
static int queued;

static int moves_from(const Move *from, Move *moves) {
  int count = 0;
  for (int i = 0; i < COUNT(LAWS); i++) {
    const Law *law = &LAWS[i];
    int size = from->size - law->from_size + law->to_size;
    if (size > LONGEST) continue;
    for (const char *p = from->row; (p = search(p, law->from)); p++) {
      Move *m = &moves[count++];
      *m = *from;
      m->size = size, m->law = i, m->at = p - from->row;
      put(put(m->row + m->at, law->to), p + law->from_size);
    }
  }
  return count;
}

/* A slot holds a place in the queue plus one, or 0 if it is free. */
static short *slot_for(const char *row) {
  unsigned i = hash(row) % SLOTS;
  while (table[i] && !same(queue[table[i] - 1].row, row)) i = (i + 1) % SLOTS;
  return &table[i];
}

/* Writes the path backwards, and gives its length. */
static int solve(const Move *start, const char *goal, const Move **path) {
  memset(table, 0, sizeof table);
  queue[0] = *start;
  *slot_for(start->row) = queued = 1;
  for (int next = 0; !*slot_for(goal); next++) {
    Move moves[16];
    int count = moves_from(&queue[next], moves);
    for (int i = 0; i < count; i++) {
      short *slot = slot_for(moves[i].row);
      if (*slot) continue;
      moves[i].before = next;
      queue[queued++] = moves[i];
      *slot = queued;
    }
  }
  int steps = 0;
  for (int at = *slot_for(goal) - 1; at; at = queue[at].before) path[steps++] = &queue[at];
  mix(queued);
  return steps;
}

static char *put_upper(char *out, const char *row) {
  while (*row) *out++ = upper(*row++);
  return out;
}

static void set_level(int level) {
  Move start = {.size = 6}, moves[16];
  const Move *path[6];
  char line[80];
  for (int i = 0; i < 6; i++) start.row[i] = "fuark"[rnd(5)];
  Move goal = start;
  for (int steps = 5, count; steps && (count = moves_from(&goal, moves)); steps--) goal = moves[rnd(count)];
  int par = solve(&start, goal.row, path);
  char *p = put_number(put(line, "Level "), level);
  if (par < 2) {
    put(p, " is too easy");
    show(line);
    return;
  }
  put_number(put(put_upper(put(put_upper(put(p, ": turn "), start.row), " into "), goal.row), ", par "), par);
  show(line);
  const Move *first = path[par - 1];
  p = put(put(put(put(line, "Hint: "), LAWS[first->law].from), " becomes "), LAWS[first->law].to);
  put_number(put(p, " at rune "), first->at + 1);
  show(line);
  for (p = line; par--;) p = put(put(p, path[par]->row), par ? " > " : "");
  show(line);
}

int run(void) {
  for (int level = 1; level <= 100; level++) set_level(level);
  return check;
}
