/* The twin of probe_telemetry.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 52449;
static int rnd(int n) {
  seed = (seed * 2909 + 1833) & 65535;
  return (seed * n) >> 16;
}

enum { KINDS = 5 };
static const char *const CODES[] = {"TMP", "BAT", "RAD", "GYR", "FUE"};
static const struct {
  const char *label;
  int low, high;
} SENSORS[] = {{"hull heat", 30, 70}, {"battery", 35, 99}, {"radiation", 0, 65}, {"spin", 35, 65}, {"fuel pressure", 30, 75}};
static const char HEX[] = "0123456789ABCDEF";
enum { NORMAL, LOW, HIGH };

static int aboard[KINDS] = {50, 50, 50, 50, 50}, confirmed[KINDS], board[KINDS], alarms[KINDS], raised;
static char frame[64], line[64];

static void put_parity(char *out, const char *body) {
  int bits = 0;
  while (*body) bits ^= *body++;
  out[0] = HEX[bits >> 4];
  out[1] = HEX[bits & 15];
  out[2] = 0;
}

/* Gives the length of the frame. */
static int transmit(int tick) {
  char *p = put_number(put(frame, "T"), tick);
  for (int i = 0; i < KINDS; i++) {
    if (rnd(2)) {
      int value = aboard[i] + rnd(13) - 6;
      aboard[i] = value < 20 ? 20 : value > 80 ? 80 : value;
    }
    if (aboard[i] != confirmed[i]) p = put_number(put(put(put(p, ";"), CODES[i]), "="), aboard[i]);
  }
  put_parity(p + 1, frame);
  *p = '*';
  return p + 3 - frame;
}

static void watch(int i) {
  int state = board[i] < SENSORS[i].low ? LOW : board[i] > SENSORS[i].high ? HIGH : NORMAL;
  if (state == alarms[i]) return;
  if (state) put_number(put(put(put(line, "ALARM: "), SENSORS[i].label), state == LOW ? " is low at " : " is high at "), board[i]);
  else put(put(line, SENSORS[i].label), " is back to normal");
  show(line);
  raised += !!state - !!alarms[i];
  alarms[i] = state;
}

static bool receive(void) {
  char *sent = frame, expected[3];
  show(frame);
  char *body = split(&sent, '*');
  if (!sent) return false;
  put_parity(expected, body);
  if (!same(expected, sent)) return false;
  for (split(&body, ';'); body;) {
    char *field = split(&body, ';');
    int i = index_of(CODES, KINDS, split(&field, '='));
    board[i] = to_number(field);
    watch(i);
  }
  return true;
}

int run(void) {
  for (int tick = 1; tick <= 500; tick++) {
    int size = transmit(tick);
    if (!rnd(6)) frame[rnd(size)] = '~';
    if (receive()) memcpy(confirmed, aboard, sizeof aboard);
    else show("Say again");
    mix(raised);
  }
  return check;
}
