/* The twin of script_packer.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 6502;
static int rnd(int n) {
  seed = (seed * 3709 + 1777) & 65535;
  return (seed * n) >> 16;
}

static const char *const OPENINGS[] = {"beware of", "this way to", "do not feed", "here lies", "ask me about", "turn back from"};
static const char *const SUBJECTS[] = {
  "the northern gate", "the other miner", "three hungry bears", "the weathered stone", "her brother", "the inn"};
enum { SIGNS = 10, WIDTH = 40, CODES = 12 };

static char signs[SIGNS][WIDTH], packed[SIGNS][WIDTH], table[CODES][3];
static int code_count;

static void write_sign(char *out) {
  out = put(put(out, PICK(OPENINGS)), " ");
  put(out, PICK(SUBJECTS));
}

/* The low six bits tell the letters of both cases and the space apart, as no sign holds a backtick. */
static bool commonest_pair(char *pair) {
  static uint8_t counts[64][64] __attribute__((aligned(4)));
  int most = 0;
  memset(counts, 0, sizeof counts);
  for (int i = 0; i < SIGNS; i++) {
    for (const char *p = packed[i]; p[0] && p[1]; p++) {
      int count = ++counts[p[0] & 63][p[1] & 63];
      if (count > most) most = count, pair[0] = p[0], pair[1] = p[1];
    }
  }
  return most >= 3;
}

static void pack(void) {
  memcpy(packed, signs, sizeof packed);
  for (code_count = 0; code_count < CODES && commonest_pair(table[code_count]); code_count++) {
    const char *pair = table[code_count];
    for (int i = 0; i < SIGNS; i++) {
      char *out = packed[i];
      for (const char *p = out; *p;) {
        if (p[0] == pair[0] && p[1] == pair[1]) *out++ = 'A' + code_count, p += 2;
        else *out++ = *p++;
      }
      *out = 0;
    }
  }
}

static char *unpack(char *out, const char *line) {
  for (; *line; line++) {
    if (*line >= 'A' && *line < 'A' + code_count) out = unpack(out, table[*line - 'A']);
    else *out++ = *line;
  }
  *out = 0;
  return out;
}

static int size_of(char lines[][WIDTH]) {
  int total = SIGNS;
  for (int i = 0; i < SIGNS; i++)
    for (const char *p = lines[i]; *p; p++) total++;
  return total;
}

int run(void) {
  for (int i = 0; i < SIGNS; i++) write_sign(signs[i]);
  for (int session = 0; session < 8; session++) {
    char line[40];
    pack();
    for (int i = 0; i < SIGNS; i++) show(packed[i]);
    put_number(put(put_number(line, size_of(signs)), " bytes packed into "), size_of(packed) + 2 * code_count);
    show(line);
    for (int i = 0; i < SIGNS; i++) {
      unpack(signs[i], packed[i]);
      show(signs[i]);
    }
    for (int edits = 0; edits < 4; edits++) write_sign(signs[rnd(SIGNS)]);
  }
  return check;
}
