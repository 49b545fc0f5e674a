/* The twin of ferryman.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 7175;
static int rnd(int n) {
  seed = (seed * 4813 + 4299) & 65535;
  return (seed * n) >> 16;
}

static const struct {
  const char *name, *replies[2];
} TOPICS[] = {
  {"fare", {"Two coppers, $, and no haggling.", "Still two coppers."}},
  {"island", {"Nobody rows back from there, $.", "I have said all I will of it."}},
  {"storm", {"It will break by nightfall.", "Look at the sky yourself, $."}},
  {"daughter", {"She keeps the light on the point.", "Leave her out of this."}},
  {"serpent", {"An eel, $, and a tall tale.", "An eel, I said."}}};
static const char *const HEARD[] = {"i", "my", "me", "am", "you", "your"};
static const char *const MIRRORED[] = {"you", "your", "you", "are", "I", "my"};
static const char *const OPENERS[] = {
  "Tell me about", "I think you fear", "What of", "I am worried by", "I think I dreamt of", "Have you seen"};
static const char *const SUBJECTS[] = {
  "the Fare", "that island", "the storm", "your daughter", "a sea serpent", "my brother", "your boat", "my luck"};
static const char *const ENDINGS[] = {"?", ".", "!!", "...", ""};
static const char *const VISITORS[] = {"Oriel", "Captain Voss", "stranger", "Tam"};
static int asked[COUNT(TOPICS)];
static char reply[80];

static const char *reflect(const char *opening, char *remark) {
  char *out = put(reply, opening);
  while (remark) {
    const char *word = split(&remark, ' ');
    int i = index_of(HEARD, COUNT(HEARD), word);
    *out++ = ' ';
    out = put(out, i < 0 ? word : MIRRORED[i]);
  }
  put(out, "?");
  return reply;
}

static bool punctuation(char c) {
  return c == ' ' || c == '?' || c == '!' || c == '.';
}

static const char *answer(char *said, char *end, const char *visitor) {
  bool question = end[-1] == '?';
  while (end > said && punctuation(end[-1])) *--end = 0;
  while (punctuation(*said)) said++;
  for (char *p = said; *p; p++) *p = lower(*p);
  int topic = 0;
  while (topic < COUNT(TOPICS) && !search(said, TOPICS[topic].name)) topic++;
  if (topic == COUNT(TOPICS)) {
    if (after(said, "i think ")) return reflect("Why think", said + 8);
    if (after(said, "i am ")) return reflect("How long have you been", said + 5);
    return question ? "Who can say?" : "Mind the ropes.";
  }
  int times = asked[topic]++;
  if (times >= 2) {
    put(put(put(reply, "Enough about the "), TOPICS[topic].name), "!");
    return reply;
  }
  char *out = reply;
  for (const char *p = TOPICS[topic].replies[times]; *p; p++) {
    if (*p == '$') out = put(out, visitor);
    else *out++ = *p;
  }
  *out = 0;
  return reply;
}

int run(void) {
  for (int trip = 0; trip < 30; trip++) {
    const char *visitor = PICK(VISITORS);
    memset(asked, 0, sizeof asked);
    for (int i = 0; i < 12; i++) {
      char typed[48], *end = put(put(typed, PICK(OPENERS)), " ");
      end = put(end, PICK(SUBJECTS));
      end = put(end, PICK(ENDINGS));
      show(answer(typed, end, visitor));
    }
    int raised = 0;
    for (int topic = 0; topic < COUNT(TOPICS); topic++) raised += asked[topic] > 0;
    mix(raised);
  }
  return check;
}
