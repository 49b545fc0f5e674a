/* What a wordy twin shares with its Pit program: the checksum, and a random choice by the twin's own `rnd`. */
#ifndef BENCH_TWIN_H
#define BENCH_TWIN_H

#include "texts.h"

#define PICK(list) list[rnd(COUNT(list))]

static int check;

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

__attribute__((unused)) static void show(const char *line) {
  while (*line) mix(*line++);
}

#endif
