/* The twin of key_bindings.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 1229;
static int rnd(int n) {
  seed = (seed * 4813 + 3895) & 65535;
  return (seed * n) >> 16;
}

static const char *const BUTTONS[] = {"l", "r", "select", "up", "down", "a", "b"};
enum { L = 1, R = 2, SELECT = 4, UP = 8, DOWN = 16, A = 32, B = 64 };
static const char *const ACTIONS[] = {"jump", "attack", "dash", "guard", "map", "crouch", "bomb", "glide"};
static const int DEFAULTS[] = {A, B, R, L, SELECT, DOWN, DOWN | B, UP | A};
static const char *const TYPED_ACTIONS[] = {
  "jump", "Attack", "dash ", " guard", "MAP", "crouch", "bomb", "glide", "dance", "# jump"};
static const char *const TYPED_CHORDS[] = {
  "A", "b", "B + Down", "a+up", "L+R", "r + l + a", "Select", " r", "turbo+a", "up + B", "l"};
static int bindings[COUNT(ACTIONS)];

static void write_file(char *out) {
  out = put(out, "# my controls\n");
  for (int n = 3 + rnd(5); n > 0; n--) {
    out = put(put(out, PICK(TYPED_ACTIONS)), " = ");
    out = put(put(out, PICK(TYPED_CHORDS)), "\n");
  }
}

/* Gives 0 if a part is no button. */
static int chord(char *typed) {
  int held = 0;
  while (typed) {
    int button = index_of(BUTTONS, COUNT(BUTTONS), trim(split(&typed, '+')));
    if (button < 0) return 0;
    held |= 1 << button;
  }
  return held;
}

static void read_file(char *file) {
  memcpy(bindings, DEFAULTS, sizeof bindings);
  for (char *p = file; *p; p++) *p = lower(*p);
  for (int number = 1; file; number++) {
    char *line = trim(split(&file, '\n')), message[48];
    if (!*line || *line == '#') continue;
    const char *name = trim(split(&line, '='));
    int action = index_of(ACTIONS, COUNT(ACTIONS), name), buttons = chord(line);
    if (action >= 0 && buttons) {
      bindings[action] = buttons;
      continue;
    }
    char *out = put_number(put(message, "line "), number);
    if (action < 0) put(put(put(out, ": no action \""), name), "\"");
    else put(out, ": unknown button");
    show(message);
  }
}

static void report_clashes(void) {
  int grouped = 0;
  for (int i = 0; i < COUNT(ACTIONS); i++) {
    if (grouped >> i & 1) continue;
    int others = 0;
    for (int j = i + 1; j < COUNT(ACTIONS); j++)
      if (bindings[j] == bindings[i]) others |= 1 << j;
    if (!others) continue;
    grouped |= others;
    char message[112], *out = message;
    for (int b = 0; b < COUNT(BUTTONS); b++) {
      if (!(bindings[i] >> b & 1)) continue;
      if (out != message) *out++ = '+';
      for (const char *p = BUTTONS[b]; *p; p++) *out++ = upper(*p);
    }
    out = put(put(out, " does "), ACTIONS[i]);
    for (int j = i + 1; j < COUNT(ACTIONS); j++)
      if (others >> j & 1) out = put(put(out, " and "), ACTIONS[j]);
    show(message);
  }
}

int run(void) {
  for (int p = 0; p < 90; p++) {
    char file[192];
    int changed = 0;
    write_file(file);
    read_file(file);
    report_clashes();
    for (int i = 0; i < COUNT(ACTIONS); i++) changed += bindings[i] != DEFAULTS[i];
    mix(changed);
  }
  return check;
}
