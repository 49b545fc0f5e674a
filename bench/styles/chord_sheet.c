/* The twin of chord_sheet.ce. */

static int seed;
static int sum;

static int rand_below(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int value) {
  sum = (sum * 31 + value) & 0xFFFFF;
}

typedef struct { char chars[88]; int length; } Line;
static const char NOTES[12][3] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
static const char *const QUALITIES[6] = {"", "", "m", "7", "m7", "sus4"};
static Line lines[2];

static void append(Line *line, const char *s) {
  while (*s) line->chars[line->length++] = *s++;
}

static void random_chord(Line *line) {
  append(line, NOTES[rand_below(12)]);
  append(line, QUALITIES[rand_below(6)]);
  if (rand_below(5) == 0) {
    append(line, "/");
    append(line, NOTES[rand_below(12)]);
  }
}

static void transpose(const Line *in, Line *out, int steps) {
  int i = 0;
  out->length = 0;
  while (i < in->length) {
    char letter = in->chars[i++];
    char sharp = i < in->length && in->chars[i] == '#' ? in->chars[i++] : 0;
    int index = 0;
    while (NOTES[index][0] != letter || NOTES[index][1] != sharp) index++;
    index += steps;
    append(out, NOTES[index < 12 ? index : index - 12]);
    while (i < in->length) {
      char c = in->chars[i++];
      out->chars[out->length++] = c;
      if (c == ' ' || c == '/') break;
    }
  }
}

int run(void) {
  seed = 14343;
  sum = 0;
  for (int song = 0; song < 50; song++) {
    lines[0].length = 0;
    for (int n = 4 + rand_below(5); n > 0; n--) {
      random_chord(&lines[0]);
      if (n > 1) append(&lines[0], " ");
    }
    for (int verse = 0; verse < 3; verse++) {
      Line *out = &lines[~verse & 1];
      transpose(&lines[verse & 1], out, 1 + rand_below(11));
      for (int i = 0; i < out->length; i++) mix(out->chars[i]);
    }
  }
  return sum;
}
