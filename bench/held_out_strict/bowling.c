/* The twin of bowling.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1262;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static int rolls[24];
static int knock(int pins, int skill) {
  int n = rnd(pins + 1 + skill);
  return n < pins ? n : pins;
}

static void bowl(int skill) {
  int n = 0;
  for (int f = 0; f < 12; f++) {
    int first = knock(10, skill);
    rolls[n++] = first;
    if (first < 10) rolls[n++] = knock(10 - first, skill);
  }
}

static int score(void) {
  int total = 0, i = 0;
  for (int f = 0; f < 10; f++) {
    if (rolls[i] == 10) {
      total += 10 + rolls[i + 1] + rolls[i + 2];
      i++;
    } else {
      total += rolls[i] + rolls[i + 1];
      if (rolls[i] + rolls[i + 1] == 10) total += rolls[i + 2];
      i += 2;
    }
  }
  return total;
}

int run(void) {
  for (int p = 0; p < 70; p++) {
    int sum = 0;
    for (int g = 0; g < 6; g++) {
      bowl(p & 7);
      sum += score();
    }
    mix(sum / 6);
  }
  return check;
}
