/* Runs the scenario that the first argument names, with the settings that follow it. */
#include <string.h>

#include "machine.h"

static PitHeapStats stats(void) {
  PitHeapStats now;
  pit_heap_stats(&now);
  return now;
}

static void prepend(Value *list, uint32_t fields) {
  Value record = new_record(fields);
  pit_words(record)[1] = *list;
  *list = record;
}

static uint32_t chain_length(Value list) {
  uint32_t length = 0;
  for (; pit_is_pointer(list); list = pit_words(list)[1]) length++;
  return length;
}

static void churn(uint32_t records) {
  while (records--) new_record(5);
}

static void ageing(void) {
  Value *root = running->roots;
  *root = new_record(5);
  CHECK(stats().alloc_bytes == 6 * WORD_BYTES && stats().alloc_count == 1);
  pit_collect_minor(false);
  CHECK(is_young(*root) == !pit_image.promote_at_once);
  pit_collect_minor(false);
  CHECK(!is_young(*root) && stats().promoted_bytes == 6 * WORD_BYTES);
  Value place = *root;
  pit_collect_minor(false);
  CHECK(*root == place);
  CHECK(!is_young(new_object(PIT_BYTES, 4096 / WORD_BYTES)) && stats().minor_count == 3);
}

static void growth(void) {
  CHECK(stats().nursery_bytes == 1024);
  while (stats().minor_count < 7) churn(1);
  CHECK(stats().nursery_bytes == 1024);
  while (stats().minor_count < 8) churn(1);
  CHECK(stats().nursery_bytes == 2048);
  while (stats().minor_count < 9) prepend(running->roots, 5);
  CHECK(stats().nursery_bytes == 4096);
  churn(20000);
  CHECK(stats().nursery_bytes == pit_image.nursery_cap_bytes);
  while (stats().old_alloc_bytes < 215 * 1024) prepend(running->roots, 5);
  CHECK(stats().nursery_bytes < pit_image.nursery_cap_bytes);
}

/* Each minor finds a fifth of the nursery alive, all of it new, and then the same of objects that last. */
static void wide_survivor_space(void) {
  uint32_t bytes = stats().nursery_bytes, count = bytes / 5 / (6 * WORD_BYTES);
  for (uint32_t round = 0; round < 12; round++) {
    if (round < 8) running->roots[0] = PIT_NULL;
    for (uint32_t made = 0; made < count; made++) prepend(running->roots, 5);
    pit_collect_minor(false);
    pit_verify_heap();
    if (round == 7) CHECK(stats().nursery_survivor_bytes == count * 6 * WORD_BYTES);
  }
  CHECK(stats().nursery_survivor_bytes <= bytes / 8);
  CHECK(chain_length(running->roots[0]) == 5 * count);
}

static bool is_fast(Value object) { return object >= address_of(pit_fast_memory().start); }

static void fast_pages(void) {
  Value *roots = running->roots;
  uint32_t fast_bytes = (uint32_t)(pit_fast_memory().end - pit_fast_memory().start);
  prepend(&roots[0], 5);
  churn(2000);
  CHECK(!is_young(roots[0]) && is_fast(roots[0]));

  /* They have cards like any other. */
  Value young = new_record(1);
  pit_store(&pit_words(roots[0])[1], young);
  pit_verify_heap();
  pit_collect_minor(true);
  CHECK(chain_length(roots[0]) == 2 && !is_young(pit_words(roots[0])[1]));

  /* They stop at a quarter of fast memory, and the nursery has the rest. */
  while (stats().old_alloc_bytes < fast_bytes) prepend(&roots[0], 5);
  CHECK(pit_pool.fast_pages_taken && pit_pool.fast_pages_taken * PAGE_BYTES <= fast_bytes / 4);

  /* A major collection frees them for the nursery. */
  roots[0] = PIT_NULL;
  pit_collect_minor(true);
  pit_collect_major();
  CHECK(!pit_pool.fast_pages_taken && pit_pool.free_fast_bytes == fast_bytes);

  /* A large object may go past that quarter. */
  roots[0] = new_array(0, fast_bytes / 3 / WORD_BYTES);
  CHECK(is_fast(roots[0]) && !is_young(roots[0]));
  pit_verify_heap();
  roots[0] = PIT_NULL;
  pit_collect_major();

  /* A child never has any. */
  CHECK(start_actor(&actors[1]));
  enter_actor(&actors[1]);
  prepend(actors[1].roots, 5);
  churn(2000);
  CHECK(!is_young(actors[1].roots[0]) && !is_fast(actors[1].roots[0]));
}

static void deep_and_wide(void) {
  uint32_t count = setting("count", 0);
  Value *roots = running->roots;
  roots[1] = new_array(count, count);
  for (uint32_t index = 0; index < count; index++) {
    /* The chain leaves a side branch at every link, which overflows the mark stack. */
    prepend(&roots[0], 2);
    Value branch = new_record(1);
    pit_words(branch)[1] = pit_words(roots[0])[1];
    pit_store(&pit_words(roots[0])[2], branch);
    pit_store(&pit_items(roots[1])->elements[index], branch);
  }
  pit_collect_compacting(0);
  pit_verify_heap();
  CHECK(chain_length(roots[0]) == count);
}

static void fragmented(void) {
  Value *roots = running->roots;
  for (uint32_t count = 0; count < 100 * 1024 / (6 * WORD_BYTES); count++) {
    prepend(&roots[0], 5);
    prepend(&roots[1], 5);
    if (count % 4 == 0) pit_collect_minor(true);
  }
  uint32_t length = chain_length(roots[0]);
  roots[1] = PIT_NULL;
  roots[2] = new_object(PIT_BYTES, 120 * 1024 / WORD_BYTES);
  CHECK(chain_length(roots[0]) == length);
}

static void other_actors_garbage(void) {
  CHECK(start_actor(&actors[1]));
  enter_actor(&actors[1]);
  actors[1].roots[0] = new_array(150 * 1024 / WORD_BYTES, 150 * 1024 / WORD_BYTES);
  prepend(&actors[1].roots[1], 2);
  actors[1].roots[0] = PIT_NULL;
  enter_actor(&actors[0]);
  new_object(PIT_BYTES, 200 * 1024 / WORD_BYTES);
  CHECK(chain_length(actors[1].roots[1]) == 1);
}

/* The root's nursery grows while there is room, and then messages take the room that its survivors need. */
static void stranded_nursery(void) {
  churn(100000);
  CHECK(stats().nursery_bytes == 64 * 1024);
  uint32_t blocks = 150;
  void *taken[blocks];
  for (uint32_t block = 0; block < blocks; block++) CHECK(taken[block] = pit_pool_allocate(1024));
  uint32_t count = 70 * 1024 / (6 * WORD_BYTES);
  for (uint32_t made = 0; made < count; made++) prepend(running->roots, 5);
  pit_verify_heap();
  CHECK(chain_length(running->roots[0]) == count);
  while (blocks--) pit_pool_free(taken[blocks], 1024);
}

static void many_actors(void) {
  for (uint32_t count = 0; count < 10000; count++) {
    Actor *actor = &actors[1 + count % 100];
    stop_actor(actor);
    CHECK(start_actor(actor));
    enter_actor(actor);
    prepend(actor->roots, 5);
    churn(count % 300);
  }
}

static void exhaustion(void) {
  if (!setjmp(out_of_memory)) {
    running->roots[1] = new_array(20 * 1024 / WORD_BYTES, 20 * 1024 / WORD_BYTES);
    for (;;) prepend(running->roots, 5);
  }
  puts(explanation);
}

static void missing_barrier(void) {
  running->roots[0] = new_record(3);
  churn(3);
  Value young = new_record(1);
  pit_words(running->roots[0])[2] = young;
  churn(1);
}

int main(int count, char **words) {
  static const struct {
    const char *name;
    void (*run)(void);
  } scenarios[] = {
      {"ageing", ageing},
      {"growth", growth},
      {"wide_survivor_space", wide_survivor_space},
      {"fast_pages", fast_pages},
      {"deep_and_wide", deep_and_wide},
      {"fragmented", fragmented},
      {"other_actors_garbage", other_actors_garbage},
      {"stranded_nursery", stranded_nursery},
      {"many_actors", many_actors},
      {"exhaustion", exhaustion},
      {"missing_barrier", missing_barrier},
  };
  CHECK(count > 1);
  arguments = words;
  if (!strcmp(words[1], "mutate")) {
    mutate();
    return 0;
  }
  if (!strcmp(words[1], "refuse_each_request")) {
    refuse_each_request();
    return 0;
  }
  size_t index = 0;
  while (strcmp(words[1], scenarios[index].name)) CHECK(++index < sizeof scenarios / sizeof *scenarios);
  if (setjmp(out_of_memory)) {
    fprintf(stderr, "out of memory: %s\n", explanation);
    return 3;
  }
  start_machine();
  scenarios[index].run();
  stop_machine();
  return 0;
}
