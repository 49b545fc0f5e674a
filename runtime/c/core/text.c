/* Making and comparing texts.
 *
 * A text that a program sees is either flat, with less than a word to spare, or a view. A buffer is a flat text with at
 * least a word to spare, and it can grow in place: its length says how much of it is in use. It is seen only through
 * views, or else only by one variable of compiled code, which extends it and seals it before anything else sees it.
 */
#include "core/text.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/numerals.h"
#include "core/sink.h"

/* Below this length a copy is about as small as a view. */
#define LEAST_VIEW_LENGTH 24
/* Below this length, copying the words of a text that is appended to is about as quick as sharing them. */
#define LEAST_SHARED_LENGTH 64
#define FIRST_SPARE_BYTES 32
#define MOST_TEXT_BYTES (1u << 26)

const PitText pit_empty_text = {PIT_STONE | PIT_HEADER(PIT_TEXT, PIT_TEXT_PREFIX_WORDS), 0, PIT_FINISHED_HASH(0)};

/* The GBA's are in rom/ascii_texts.s. */
#ifndef PIT_GBA
#define ASCII_HASH(c) ((c) >= '0' && (c) <= '9' ? PIT_LONE_CODE((c) - '0') : PIT_FINISHED_HASH(PIT_HASH_STEP(1, c)))
#define ASCII_1(c) {PIT_STONE | PIT_HEADER(PIT_TEXT, 4), 2, ASCII_HASH(c), (c)}
#define ASCII_4(c) ASCII_1(c), ASCII_1(c + 1), ASCII_1(c + 2), ASCII_1(c + 3)
#define ASCII_16(c) ASCII_4(c), ASCII_4(c + 4), ASCII_4(c + 8), ASCII_4(c + 12)
#define ASCII_64(c) ASCII_16(c), ASCII_16(c + 16), ASCII_16(c + 32), ASCII_16(c + 48)
const Value pit_ascii_texts[128][4] = {ASCII_64(0), ASCII_64(64)};
#endif

PIT_INLINE PitText *flat_of(Value text) { return pit_to_pointer(text); }
PIT_INLINE uint32_t bytes_for(uint32_t length, bool wide) { return wide ? length * 4 : length; }

static Value allocate_text(uint32_t length, bool wide, uint32_t bytes) {
  if (bytes > MOST_TEXT_BYTES) pit_out_of_memory("out of memory: a text would pass 64 MiB");
  uint32_t words = PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(bytes);
  Value text = pit_allocate(words * sizeof(Value));
  *flat_of(text) = (PitText){PIT_HEADER(PIT_TEXT, words), pit_from_int((int32_t)length), wide};
  return text;
}

Value pit_text_new(uint32_t length, bool wide) {
  return length ? allocate_text(length, wide, bytes_for(length, wide)) : PIT_EMPTY_TEXT;
}

static Value new_buffer(uint32_t wanted_length, bool wide) {
  uint32_t bytes = bytes_for(wanted_length, wide);
  return allocate_text(0, wide, bytes + pit_growth_bytes(bytes) + sizeof(Value));
}

PIT_INLINE bool has_room(Value buffer, uint32_t more, bool wide) {
  const PitText *flat = flat_of(buffer);
  bool is_wide = flat->hash & 1;
  uint32_t capacity =
      ((((uint32_t)flat->header & ~PIT_STONE) >> PIT_SIZE_SHIFT) - PIT_TEXT_PREFIX_WORDS) * sizeof(Value);
  return (is_wide || !wide) && bytes_for(pit_text_length(buffer) + more, is_wide) + sizeof(Value) <= capacity;
}

/* The target is wide enough. */
static void copy_span(Value target, uint32_t at, PitSpan span) {
  PitText *flat = flat_of(target);
  if ((bool)(flat->hash & 1) == span.wide) {
    memcpy(flat->characters + bytes_for(at, span.wide), span.characters, bytes_for(span.length, span.wide));
    return;
  }
  for (uint32_t index = 0; index < span.length; index++) pit_text_put(target, at + index, pit_span_at(span, index));
}

/* Copies whole words, at least one, until it has passed `end`. */
PIT_INLINE void copy_words(uint8_t *to, const uint8_t *from, const uint8_t *end) {
  const uint32_t *source = (const void *)from;
  uint32_t *target = (void *)to;
  do {
    *target++ = *source++;
  } while ((uint8_t *)target < end);
}

/* As copy_words, but on the console it may go on for three words more. */
PIT_INLINE void copy_blocks(uint8_t *to, const uint8_t *from, const uint8_t *end) {
#ifdef PIT_GBA
  typedef struct {
    uint32_t words[4];
  } Block;
  const Block *source = (const void *)from;
  Block *target = (void *)to;
  do {
    *target++ = *source++;
  } while ((uint8_t *)target < end);
#else
  copy_words(to, from, end);
#endif
}

/* Copies at least one character, from anywhere in a word to the start of one. It writes whole words. */
PIT_INLINE void copy_characters(uint8_t *to, const uint8_t *from, uint32_t length) {
  uint32_t skipped_bits = (uintptr_t)from % 4 * 8;
  const uint32_t *source = (const void *)(from - skipped_bits / 8);
  uint32_t *target = (void *)to, word = *source++;
  while ((const uint8_t *)source < from + length) {
    uint32_t next = *source++;
    *target++ = word >> skipped_bits | next << 1 << (31 - skipped_bits);
    word = next;
  }
  if ((uint8_t *)target < to + length) *target = word >> skipped_bits;
}

/* Adds at least one character from the start of a word. It writes the whole of the last word that it needs. */
PIT_INLINE void append_words(uint8_t *to, const uint8_t *from, uint32_t length) {
  const uint32_t *source = (const void *)from;
  uint32_t used_bits = (uintptr_t)to % 4 * 8;
  uint32_t *target = (void *)(to - used_bits / 8);
  uint32_t carried = *target & ~(UINT32_MAX << used_bits);
  do {
    uint32_t word = *source++;
    *target++ = carried | word << used_bits;
    carried = word >> 1 >> (31 - used_bits);
  } while ((const uint8_t *)source < from + length);
  if ((uint8_t *)target < to + length) *target = carried;
}

static void append_span(Value buffer, PitSpan span) {
  copy_span(buffer, pit_text_length(buffer), span);
  flat_of(buffer)->length += pit_from_int((int32_t)span.length);
}

/* One copy serves the slow paths. */
static PitSpan span_of(Value text) { return pit_text_span(text); }

PIT_INLINE PitSpan part_of(Value text, uint32_t from, uint32_t to) {
  PitSpan span = span_of(text);
  return (PitSpan){span.characters + bytes_for(from, span.wide), to - from, span.wide};
}

PIT_INLINE Value fill_view(Value view, Value buffer, uint32_t start, uint32_t length) {
  *(PitTextView *)pit_to_pointer(view) =
      (PitTextView){PIT_HEADER(PIT_TEXT_VIEW, 4), pit_from_int((int32_t)length), buffer, pit_from_int((int32_t)start)};
  return view;
}

__attribute__((noinline)) static Value allocate_view(Value buffer, uint32_t start, uint32_t length) {
  PIT_ROOTS(&buffer);
  Value view = pit_allocate(sizeof(PitTextView));
  return fill_view(view, buffer, start, length);
}

PIT_INLINE Value new_view(Value buffer, uint32_t start, uint32_t length) {
  if (PIT_RARELY(!pit_nursery_has(sizeof(PitTextView)))) return allocate_view(buffer, start, length);
  return fill_view(pit_nursery_take(sizeof(PitTextView)), buffer, start, length);
}

PIT_WARM Value pit_text_from_code_point(uint32_t code_point) {
  if (code_point < 128) return pit_ascii_text(code_point);
  Value text = pit_nursery_has(PIT_TEXT_BYTES(4)) ? pit_take_narrow_text(1) : pit_text_new(1, false);
  flat_of(text)->hash = code_point > 255; /* one code point takes a word at either width */
  pit_text_put(text, 0, code_point);
  return text;
}

Value pit_text_finish(Value flat_text) {
  if (pit_text_length(flat_text) != 1) return flat_text;
  uint32_t code_point = pit_span_at(span_of(flat_text), 0);
  return code_point < 128 ? pit_ascii_text(code_point) : flat_text;
}

Value pit_text_from_utf8(const char *utf8, uint32_t bytes) {
  const char *end = utf8 + bytes;
  uint32_t length = 0;
  uint32_t all_bits = 0;
  for (const char *cursor = utf8; cursor < end; length++) all_bits |= pit_utf8_next(&cursor, end);
  Value text = pit_text_new(length, all_bits > 255);
  for (uint32_t index = 0; index < length; index++) pit_text_put(text, index, pit_utf8_next(&utf8, end));
  return pit_text_finish(text);
}

Value pit_text_from_c(const char *utf8) { return pit_text_from_utf8(utf8, pit_c_length(utf8)); }

/* One wide character in a line should not slow down all the words that are cut from it. */
static bool needs_width(PitSpan span) {
  for (uint32_t index = 0; span.wide && index < span.length; index++) {
    if (pit_span_at(span, index) > 255) return true;
  }
  return false;
}

__attribute__((noinline)) static Value copy_part(Value text, uint32_t from, uint32_t to) {
  if (to - from == 1) return pit_text_from_code_point(pit_text_at(text, from));
  PIT_ROOTS(&text);
  Value copy = pit_text_new(to - from, needs_width(part_of(text, from, to)));
  if (to > from) copy_span(copy, 0, part_of(text, from, to));
  return copy;
}

/* It is not empty. */
PIT_INLINE Value flat_part(Value text, uint32_t from, uint32_t length) {
  const uint8_t *characters = pit_narrow_characters(text);
  if (PIT_RARELY(!characters || length > PIT_LONGEST_QUICK_TEXT || !pit_nursery_has(PIT_TEXT_BYTES(length)))) {
    return copy_part(text, from, from + length);
  }
  if (length == 1 && characters[from] < 128) return pit_ascii_text(characters[from]);
  Value part = pit_take_narrow_text(length);
  copy_characters(flat_of(part)->characters, characters + from, length);
  return part;
}

PIT_WARM Value pit_text_slice(Value text, uint32_t from, uint32_t to) {
  uint32_t length = to - from;
  if (!length) return PIT_EMPTY_TEXT;
  if (PIT_RARELY(length >= LEAST_VIEW_LENGTH)) {
    if (length == pit_text_length(text)) return text;
    const PitTextView *view = pit_to_pointer(text);
    Value buffer = pit_text_is_view(text) ? view->buffer : text;
    /* A view keeps its whole buffer alive, which costs nothing in ROM. */
    if (pit_header(buffer) & PIT_STONE || length >= pit_text_length(buffer) / 2) {
      return new_view(buffer, buffer == text ? from : from + (uint32_t)pit_to_int(view->start), length);
    }
  }
  return flat_part(text, from, length);
}

PIT_WARM Value pit_copy_text(Value text) {
  if (text == PIT_NULL || flat_of(text)->hash & 1) return PIT_NULL;
  uint32_t length = pit_text_length(text);
  if (length < 2 || length > PIT_LONGEST_QUICK_TEXT || !pit_nursery_has(PIT_TEXT_BYTES(length))) return PIT_NULL;
  Value copy = pit_take_narrow_text(length);
  copy_words(flat_of(copy)->characters, flat_of(text)->characters, flat_of(copy)->characters + length);
  return copy;
}

Value pit_text_flatten(Value text) {
  return pit_text_is_view(text) ? copy_part(text, 0, pit_text_length(text)) : text;
}

__attribute__((noinline)) static Value concat_any(Value left, Value right) {
  PitSpan tail = span_of(right);
  uint32_t left_length = pit_text_length(left);
  uint32_t length = left_length + tail.length;
  if (!tail.length) return left;
  if (!left_length) return right;

  bool was_appended_to = false;
  if (pit_text_is_view(left)) {
    const PitTextView *view = pit_to_pointer(left);
    uint32_t start = (uint32_t)pit_to_int(view->start);
    was_appended_to = start + left_length == pit_text_length(view->buffer);
    if (was_appended_to && has_room(view->buffer, tail.length, tail.wide)) {
      append_span(view->buffer, tail);
      return allocate_view(view->buffer, start, length);
    }
  }

  PIT_ROOTS(&left, &right);
  bool wide = tail.wide || span_of(left).wide;
  /* Most joins happen once, so only a text that is joined to again gets room to grow. */
  Value joined = was_appended_to ? new_buffer(length, wide) : pit_text_new(length, wide);
  copy_span(joined, 0, span_of(left));
  copy_span(joined, left_length, span_of(right));
  flat_of(joined)->length = pit_from_int((int32_t)length);
  return was_appended_to || length >= LEAST_SHARED_LENGTH ? allocate_view(joined, 0, length) : joined;
}

PIT_INLINE bool ends_with_buffer(const PitTextView *view) {
  return view->start + view->length == flat_of(view->buffer)->length;
}

/* For views, and for a long result. The left one is not empty. */
PIT_WARM static Value concat_parts(Value left, Value right) {
  const uint8_t *head = pit_narrow_characters(left), *tail = pit_narrow_characters(right);
  uint32_t head_length = pit_text_length(left), length = head_length + pit_text_length(right);
  bool is_quick = head && tail && length > head_length && length <= PIT_LONGEST_QUICK_TEXT;
  bool was_appended_to = pit_text_is_view(left) && ends_with_buffer(pit_to_pointer(left));
  if (!is_quick || was_appended_to || !pit_nursery_has(PIT_TEXT_BYTES(length))) return concat_any(left, right);
  Value joined = pit_take_narrow_text(length);
  copy_characters(flat_of(joined)->characters, head, head_length);
  memcpy(flat_of(joined)->characters + head_length, tail, length - head_length);
  return length >= LEAST_SHARED_LENGTH ? new_view(joined, 0, length) : joined;
}

/* The right one is flat, narrow and not empty. */
PIT_WARM static Value append_to_view(Value left, Value right) {
  const PitTextView *view = pit_to_pointer(left);
  if (!pit_text_is_view(left) || !pit_nursery_has(sizeof *view)) return concat_any(left, right);
  PitText *buffer = flat_of(view->buffer);
  uint32_t more = pit_text_length(right);
  if (buffer->hash & 1 || !ends_with_buffer(view) || !has_room(view->buffer, more, false)) {
    return concat_parts(left, right);
  }
  uint8_t *end = buffer->characters + pit_to_int(buffer->length);
  buffer->length += flat_of(right)->length;
  pit_copy_narrow(end, flat_of(right)->characters, more);
  uint32_t start = (uint32_t)pit_to_int(view->start);
  return fill_view(pit_nursery_take(sizeof *view), view->buffer, start, pit_text_length(left) + more);
}

PIT_WARM static Value concat_narrow(Value left, Value right) {
  const PitText *head = flat_of(left), *tail = flat_of(right);
  uint32_t head_length = pit_text_length(left);
  if (!head_length) return right;
  uint32_t tail_length = pit_text_length(right);
  if (!tail_length || tail->hash & 1) return concat_parts(left, right);
  if (head->hash & 1) return append_to_view(left, right);
  if (head_length + tail_length >= LEAST_SHARED_LENGTH || !pit_nursery_has(sizeof(PitText) + LEAST_SHARED_LENGTH)) {
    return concat_parts(left, right);
  }
  Value joined = pit_take_narrow_text(head_length + tail_length);
  uint8_t *end = flat_of(joined)->characters + head_length;
  copy_words(flat_of(joined)->characters, head->characters, end);
  append_words(end, tail->characters, tail_length);
  return joined;
}

/* Templates and appending loops mostly add a few narrow characters, and often just one. While the nursery has room
 * that needs no roots. */
PIT_WARM Value pit_text_concat(Value left, Value right) {
  uint32_t point = pit_ascii_point(right);
  if (point >= 128) return concat_narrow(left, right);
  uint32_t length = pit_text_length(left);
  if (!length) return right;
  if (flat_of(left)->hash & 1) return append_to_view(left, right);
  if (length + 1 >= LEAST_SHARED_LENGTH || !pit_nursery_has(PIT_TEXT_BYTES(LEAST_SHARED_LENGTH))) {
    return concat_any(left, right);
  }
  Value joined = pit_take_narrow_text(length + 1);
  uint8_t *end = flat_of(joined)->characters + length;
  copy_blocks(flat_of(joined)->characters, flat_of(left)->characters, end);
  *end = (uint8_t)point;
  return joined;
}

/* How many narrow characters a text can gain and still be a buffer. Negative if it is none, or has a hash to keep. */
PIT_INLINE int32_t spare_bytes(const PitText *flat) {
  if (flat->hash) return -1;
  int32_t words = (int32_t)flat->header >> PIT_SIZE_SHIFT;
  return (words - PIT_TEXT_PREFIX_WORDS - 1) * (int32_t)sizeof(Value) - pit_to_int(flat->length);
}

__attribute__((noinline)) static Value join_in_buffer(Value left, Value right) {
  PIT_ROOTS(&left, &right);
  Value buffer = new_buffer(pit_text_length(left) + pit_text_length(right), false);
  append_span(buffer, span_of(left));
  append_span(buffer, span_of(right));
  return buffer;
}

/* The left one is not empty. A long text that has been sealed is shared from then on, as it may be sealed again and
 * again. */
PIT_WARM static Value extend_by_text(Value left, Value right) {
  PitText *head = flat_of(left);
  const uint8_t *tail = pit_narrow_characters(right);
  uint32_t head_length = pit_text_length(left), more = pit_text_length(right), length = head_length + more;
  if (!tail || !more || head->hash & 1) return pit_text_concat(left, right);
  if ((int32_t)more > spare_bytes(head)) {
    if (length >= LEAST_SHARED_LENGTH) {
      return has_room(left, 0, false) ? join_in_buffer(left, right) : pit_text_concat(left, right);
    }
    uint32_t capacity = 2 * length + FIRST_SPARE_BYTES;
    if (!pit_nursery_has(PIT_TEXT_BYTES(capacity))) return join_in_buffer(left, right);
    left = pit_take_narrow_text(capacity);
    copy_words(flat_of(left)->characters, head->characters, flat_of(left)->characters + head_length);
    head = flat_of(left);
  }
  head->length = pit_from_int((int32_t)length);
  if ((uintptr_t)tail % 4) {
    pit_copy_narrow(head->characters + head_length, tail, more);
  } else {
    append_words(head->characters + head_length, tail, more);
  }
  return left;
}

PIT_WARM Value pit_text_extend(Value left, Value right) {
  PitText *head = flat_of(left);
  if (!head->length) return right;
  uint32_t point = pit_ascii_point(right);
  if (point >= 128 || spare_bytes(head) < 1) return extend_by_text(left, right);
  head->length += pit_from_int(1);
  head->characters[pit_text_length(left) - 1] = (uint8_t)point;
  return left;
}

PIT_WARM void pit_text_seal(Value text) {
  if (text == PIT_NULL || flat_of(text)->hash & 1) return;
  uint32_t words = PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(pit_text_length(text));
  if (has_room(text, 0, false)) pit_shrink(text, words);
}

PIT_WARM uint32_t pit_text_equal(Value left, Value right) {
  if (left == right) return true;
  const PitText *first = flat_of(left), *second = flat_of(right);
  /* A wide text has an odd word there, and so has a view. */
  if (!((first->hash | second->hash) & 1)) return pit_same_words(first, second);
  return first->length == second->length && pit_text_compare(left, right) == 0;
}

__attribute__((noinline)) static int compare_any(Value left, Value right) {
  PitSpan first = pit_text_span(left);
  PitSpan second = pit_text_span(right);
  uint32_t shared = first.length < second.length ? first.length : second.length;
  for (uint32_t index = 0; index < shared; index++) {
    int difference = (int)pit_span_at(first, index) - (int)pit_span_at(second, index);
    if (difference) return difference;
  }
  return (int)first.length - (int)second.length;
}

PIT_WARM int32_t pit_text_compare(Value left, Value right) {
  const uint8_t *these = pit_narrow_characters(left), *those = pit_narrow_characters(right);
  if (!these || !those) return compare_any(left, right);
  uint32_t first_length = pit_text_length(left), second_length = pit_text_length(right);
  for (const uint8_t *end = these + (first_length < second_length ? first_length : second_length); these != end;) {
    int32_t difference = *these++ - *those++;
    if (difference) return difference;
  }
  return (int32_t)(first_length - second_length);
}

static void grow_builder(Value *builder, uint32_t more, bool wide) {
  Value buffer = new_buffer(pit_text_length(*builder) + more, wide || flat_of(*builder)->hash & 1);
  append_span(buffer, span_of(*builder));
  *builder = buffer;
}

void pit_builder_add(Value *builder, uint32_t code_point) {
  if (!has_room(*builder, 1, code_point > 255)) grow_builder(builder, 1, code_point > 255);
  pit_text_put(*builder, pit_text_length(*builder), code_point);
  flat_of(*builder)->length += pit_from_int(1);
}

void pit_builder_add_slice(Value *builder, Value text, uint32_t from, uint32_t to) {
  if (from == to) return;
  bool wide = span_of(text).wide;
  if (!has_room(*builder, to - from, wide)) {
    PIT_ROOTS(&text);
    grow_builder(builder, to - from, wide);
  }
  append_span(*builder, part_of(text, from, to));
}

void pit_builder_add_text(Value *builder, Value text) {
  pit_builder_add_slice(builder, text, 0, pit_text_length(text));
}

Value pit_builder_finish(Value builder) {
  uint32_t length = pit_text_length(builder);
  if (!length) return PIT_EMPTY_TEXT;
  pit_shrink(builder, PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(bytes_for(length, flat_of(builder)->hash & 1)));
  return pit_text_finish(builder);
}
