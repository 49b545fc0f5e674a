/* Reading a value from SRAM. Nothing there is trusted, and the open containers are kept in the heap. */
#include "core/array.h"
#include "core/primitives.h"
#include "core/record.h"
#include "library/blob.h"
#include "numbers/number.h"
#include "saves/format.h"

typedef struct {
  uint32_t position, end;
  uint32_t values_due; /* each takes a byte at least, which bounds what a false count can allocate */
  bool is_damaged;     /* reads then give zeros */
} Decoder;

static bool expect(Decoder *decoder, bool truth) {
  decoder->is_damaged |= !truth;
  return !decoder->is_damaged;
}

static bool has_left(Decoder *decoder, uint32_t bytes) {
  return expect(decoder, bytes <= decoder->end - decoder->position);
}

static void take_bytes(Decoder *decoder, uint8_t *bytes, uint32_t count) {
  pit_sram_read(decoder->position, bytes, count);
  decoder->position += count;
}

static uint32_t take(Decoder *decoder) {
  uint8_t byte = 0;
  if (has_left(decoder, 1)) take_bytes(decoder, &byte, 1);
  return byte;
}

/* Every count is below 2^31. */
static uint32_t take_count(Decoder *decoder) {
  uint32_t count = 0;
  for (uint32_t shift = 0;; shift += 7) {
    uint32_t byte = take(decoder);
    if (!expect(decoder, shift < 28 || byte < 8)) return 0;
    count |= (byte & ~PIT_SAVE_COUNT_GOES_ON) << shift;
    if (!(byte & PIT_SAVE_COUNT_GOES_ON)) return count;
  }
}

static Value take_whole(Decoder *decoder) {
  int32_t count = (int32_t)take_count(decoder);
  return pit_from_int(count & 1 ? -(count / 2) - 1 : count / 2);
}

static Value take_decimal(Decoder *decoder) {
  char digits[PIT_SAVE_MOST_DIGITS];
  uint32_t count = take_count(decoder);
  if (!expect(decoder, count <= sizeof digits) || !has_left(decoder, count)) return PIT_NULL;
  take_bytes(decoder, (uint8_t *)digits, count);
  return pit_num_parse(digits, count);
}

/* It is read twice: first for its width. */
static Value take_text(Decoder *decoder) {
  uint32_t length = take_count(decoder);
  uint32_t start = decoder->position;
  bool wide = false;
  for (uint32_t index = 0; index < length && !decoder->is_damaged; index++) {
    uint32_t point = take_count(decoder);
    expect(decoder, pit_point_is_valid(point));
    wide |= point > UINT8_MAX;
  }
  if (length == 0 || decoder->is_damaged) return PIT_EMPTY_TEXT;
  decoder->position = start;
  Value text = pit_text_new(length, wide);
  for (uint32_t index = 0; index < length; index++) pit_text_put(text, index, take_count(decoder));
  return pit_text_finish(text);
}

static Value take_blob(Decoder *decoder) {
  uint32_t bits = take_count(decoder);
  if (!has_left(decoder, (bits + 7) / 8)) return PIT_NULL;
  Value blob = pit_blob_new(bits);
  for (uint32_t left = bits; left > 0;) {
    uint32_t count = left < 8 ? left : 8;
    pit_blob_append(blob, take(decoder), count);
    left -= count;
  }
  pit_as_blob(blob)->header |= PIT_STONE;
  return blob;
}

static Value take_container(Decoder *decoder, PitSaveTag tag, uint32_t *parts) {
  *parts = take_count(decoder);
  if (!has_left(decoder, decoder->values_due + *parts)) return PIT_NULL;
  decoder->values_due += *parts;
  if (tag == PIT_SAVED_ARRAY) return pit_array_new(*parts);
  Value record = pit_record_new();
  PIT_ROOTS(&record);
  if (*parts) pit_record_reserve(record, *parts);
  return record;
}

/* An array or a record comes back empty, and `parts` says how many values are to go in it. */
static Value begin_value(Decoder *decoder, uint32_t *parts) {
  uint32_t tag = take(decoder);
  decoder->values_due--;
  *parts = 0;
  switch (tag) {
    case PIT_SAVED_NULL:
      return PIT_NULL;
    case PIT_SAVED_FALSE:
      return PIT_FALSE;
    case PIT_SAVED_TRUE:
      return PIT_TRUE;
    case PIT_SAVED_WHOLE:
      return take_whole(decoder);
    case PIT_SAVED_DECIMAL:
      return take_decimal(decoder);
    case PIT_SAVED_TEXT:
      return take_text(decoder);
    case PIT_SAVED_ARRAY:
    case PIT_SAVED_RECORD:
      return take_container(decoder, tag, parts);
    case PIT_SAVED_BLOB:
      return take_blob(decoder);
    default:
      expect(decoder, tag >= PIT_SAVED_SMALL);
      return pit_from_int((int32_t)tag - PIT_SAVED_SMALL);
  }
}

Value pit_save_decode(uint32_t offset, uint32_t length) {
  Decoder decoder = {offset, offset + length, 1, false};
  Value outer = PIT_NULL; /* each unfinished container around `container`, and then how many values it lacks */
  Value container = PIT_NULL;
  Value key = PIT_NULL;
  Value value = PIT_NULL;
  Value result = PIT_NULL;
  PIT_ROOTS(&outer, &container, &key, &value, &result);
  uint32_t lacking;
  container = result = begin_value(&decoder, &lacking);
  outer = pit_array_new(4);
  while (decoder.values_due && !decoder.is_damaged) {
    if (lacking == 0) {
      lacking = (uint32_t)pit_to_int(pit_pop(outer));
      container = pit_pop(outer);
    }
    if (pit_value_is_record(container)) key = take_text(&decoder);
    uint32_t parts;
    value = begin_value(&decoder, &parts);
    if (pit_value_is_record(container)) {
      pit_record_set(container, key, value);
    } else {
      pit_push(container, value);
    }
    lacking--;
    if (parts == 0) continue;
    if (lacking) {
      pit_push(outer, container);
      pit_push(outer, pit_from_int((int32_t)lacking));
    }
    container = value;
    lacking = parts;
  }
  return expect(&decoder, decoder.position == decoder.end) ? result : PIT_NULL;
}
