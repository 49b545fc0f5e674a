/* What the twins would take from <string.h> and <stdio.h>, which are not there to link. */
#ifndef BENCH_TEXTS_H
#define BENCH_TEXTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

static inline int compare(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a - *b;
}

static inline bool same(const char *a, const char *b) {
  return compare(a, b) == 0;
}

/* Gives what follows the prefix, or NULL if the text does not start with it. */
static inline const char *after(const char *text, const char *prefix) {
  while (*prefix)
    if (*text++ != *prefix++) return NULL;
  return text;
}

static inline const char *search(const char *text, const char *part) {
  for (; *text; text++)
    if (*text == *part && after(text, part)) return text;
  return NULL;
}

static inline int index_of(const char *const *list, int count, const char *word) {
  for (int i = 0; i < count; i++)
    if (same(list[i], word)) return i;
  return -1;
}

static inline unsigned hash(const char *text) {
  unsigned h = 0;
  while (*text) h = h * 33 + *text++;
  return h;
}

/* The writers end the text, and give that end so that calls can follow one another. */
static inline char *put(char *out, const char *text) {
  while ((*out = *text++)) out++;
  return out;
}

static inline char *put_number(char *out, unsigned n) {
  char digits[10];
  int count = 0;
  do digits[count++] = '0' + n % 10;
  while (n /= 10);
  while (count) *out++ = digits[--count];
  *out = 0;
  return out;
}

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline int to_number(const char *text) {
  int n = 0;
  while (is_digit(*text)) n = n * 10 + *text++ - '0';
  return n;
}

static inline char lower(char c) {
  return c >= 'A' && c <= 'Z' ? c + 32 : c;
}

static inline char upper(char c) {
  return c >= 'a' && c <= 'z' ? c - 32 : c;
}

/* Cuts the next piece off in place, as strsep does: `*rest` is NULL after the last. */
static inline char *split(char **rest, char separator) {
  char *piece = *rest, *p = piece;
  while (*p && *p != separator) p++;
  *rest = *p ? p + 1 : NULL;
  *p = 0;
  return piece;
}

static inline char *trim(char *text) {
  while (*text == ' ') text++;
  char *end = text;
  for (char *p = text; *p; p++)
    if (*p != ' ') end = p + 1;
  *end = 0;
  return text;
}

#endif
