/* Small tables of Unicode's letters, spaces and simple case mappings. */
#include "library/unicode.h"

#define COUNT(table) (sizeof(table) / sizeof *(table))

typedef struct {
  uint16_t first, last;
} Range;

/* Capitals, and how far on their small letters are. At a distance of 1 the two cases alternate. */
typedef struct {
  uint16_t first, last;
  int16_t distance;
} CaseRun;

static const CaseRun case_runs[] = {
    /* Latin */
    {0x00C0, 0x00D6, 32}, {0x00D8, 0x00DE, 32}, {0x0100, 0x012E, 1}, {0x0132, 0x0136, 1}, {0x0139, 0x0147, 1},
    {0x014A, 0x0176, 1}, {0x0178, 0x0178, -121}, {0x0179, 0x017D, 1}, {0x01A0, 0x01A4, 1}, {0x01AF, 0x01AF, 1},
    {0x01CD, 0x01DB, 1}, {0x01DE, 0x01EE, 1}, {0x01F8, 0x021E, 1}, {0x0222, 0x0232, 1}, {0x1E00, 0x1E94, 1},
    {0x1EA0, 0x1EFE, 1},
    /* Greek */
    {0x0386, 0x0386, 38}, {0x0388, 0x038A, 37}, {0x038C, 0x038C, 64}, {0x038E, 0x038F, 63}, {0x0391, 0x03A1, 32},
    {0x03A3, 0x03AB, 32},
    /* Cyrillic and Armenian */
    {0x0400, 0x040F, 80}, {0x0410, 0x042F, 32}, {0x0460, 0x0480, 1}, {0x048A, 0x04BE, 1}, {0x04C0, 0x04C0, 15},
    {0x04C1, 0x04CD, 1}, {0x04D0, 0x052E, 1}, {0x0531, 0x0556, 48},
};

enum {
  MICRO_SIGN = 0x00B5,
  DOTTED_CAPITAL_I = 0x0130,
  DOTLESS_I = 0x0131,
  LONG_S = 0x017F,
  CAPITAL_MU = 0x039C,
  CAPITAL_SIGMA = 0x03A3,
  FINAL_SIGMA = 0x03C2,
};

/* Small letters that have no capital of one code point. */
static const Range only_lower[] = {{0x0DF, 0x0DF}, {0x138, 0x138}, {0x149, 0x149}, {0x390, 0x390}, {0x3B0, 0x3B0}};

static const Range letters[] = {
    /* Latin */
    {0x00AA, 0x00AA}, {0x00B5, 0x00B5}, {0x00BA, 0x00BA}, {0x00C0, 0x00D6}, {0x00D8, 0x00F6}, {0x00F8, 0x02AF},
    /* Greek and Cyrillic */
    {0x0386, 0x0386}, {0x0388, 0x038A}, {0x038C, 0x038C}, {0x038E, 0x03A1}, {0x03A3, 0x03F5}, {0x03F7, 0x0481},
    {0x048A, 0x052F},
    /* Armenian, Hebrew, Arabic and more Latin */
    {0x0531, 0x0556}, {0x0560, 0x0588}, {0x05D0, 0x05EA}, {0x0620, 0x064A}, {0x1E00, 0x1EFF},
    /* Kana, Han and Hangul */
    {0x3041, 0x3096}, {0x30A1, 0x30FA}, {0x30FC, 0x30FF}, {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3},
};

static const Range spaces[] = {
    {0x0085, 0x0085}, {0x00A0, 0x00A0}, {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000},
};

static bool is_within(const Range *ranges, size_t count, uint32_t point) {
  for (size_t i = 0; i < count && ranges[i].first <= point; i++) {
    if (point <= ranges[i].last) return true;
  }
  return false;
}

static bool is_capital_of(const CaseRun *run, uint32_t point) {
  return point >= run->first && point <= run->last && (run->distance != 1 || (point - run->first) % 2 == 0);
}

bool pit_point_is_letter(uint32_t point) {
  return pit_point_is_ascii_letter(point) || is_within(letters, COUNT(letters), point);
}

bool pit_point_is_other_space(uint32_t point) { return is_within(spaces, COUNT(spaces), point); }

bool pit_point_is_lower(uint32_t point) {
  return pit_point_upper(point) != point || is_within(only_lower, COUNT(only_lower), point);
}

uint32_t pit_point_lower(uint32_t point) {
  if (point < 0x80) return pit_point_is_ascii_letter(point) ? point | 32 : point;
  if (point == DOTTED_CAPITAL_I) return 'i';
  for (const CaseRun *run = case_runs; run < case_runs + COUNT(case_runs); run++) {
    if (is_capital_of(run, point)) return point + (uint32_t)run->distance;
  }
  return point;
}

uint32_t pit_point_upper(uint32_t point) {
  if (point < 0x80) return pit_point_is_ascii_letter(point) ? point & ~32u : point;
  if (point == MICRO_SIGN) return CAPITAL_MU;
  if (point == DOTLESS_I) return 'I';
  if (point == LONG_S) return 'S';
  if (point == FINAL_SIGMA) return CAPITAL_SIGMA;
  for (const CaseRun *run = case_runs; run < case_runs + COUNT(case_runs); run++) {
    uint32_t capital = point - (uint32_t)run->distance;
    if (is_capital_of(run, capital)) return capital;
  }
  return point;
}
