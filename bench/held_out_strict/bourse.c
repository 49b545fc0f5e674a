/* The twin of bourse.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1954;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  float price, average;
  int held;
} Stock;

static Stock stocks[8];
int run(void) {
  float cash = 1000;
  for (int i = 0; i < 8; i++) stocks[i] = (Stock){20 + rnd(60), 50, 0};
  for (int d = 0; d < 450; d++) {
    for (int i = 0; i < 8; i++) {
      Stock *s = &stocks[i];
      s->price *= 1 + (rnd(21) - 10) / 200.0f;
      if (s->price < 5) s->price = 5;
      s->average += (s->price - s->average) / 8;
      if (s->price < s->average * 0.95f && cash > s->price) {
        cash -= s->price;
        s->held++;
      } else if (s->price > s->average * 1.05f && s->held > 0) {
        cash += s->price;
        s->held--;
      }
    }
    float sum = cash;
    for (int i = 0; i < 8; i++) sum += stocks[i].price * stocks[i].held;
    mix((int)sum);
  }
  return check;
}
