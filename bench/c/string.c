/* GCC makes a call of strlen out of a loop that finds the end of a text. */
#include <stddef.h>

size_t strlen(const char *text) {
  const char *end = text;
  while (*end) end++;
  return (size_t)(end - text);
}
