/* The twin of research.ce. */

static int seed;
static int checksum;

static int random_below(int n) {
  seed = (seed * 4005 + 165) & 65535;
  return (seed * n) >> 16;
}

static void tally(int value) {
  checksum = (checksum * 131 + value) & 0xFFFFF;
}

enum { FIRE, FLINT, POTTERY, FARMING, BRONZE, WRITING, SAILING, COINAGE, ASTRONOMY, BANKING, TECHS };
typedef struct { int cost, count, needs[2]; } Tech;
typedef struct { int goal, science; unsigned known; } Tribe;
typedef struct { int steps[TECHS], count; unsigned listed; } Plan;
static const Tech techs[TECHS] = {
  {10, 0, {0}},
  {12, 0, {0}},
  {20, 1, {FIRE}},
  {25, 1, {FLINT}},
  {40, 2, {POTTERY, FLINT}},
  {45, 2, {POTTERY, FARMING}},
  {50, 1, {BRONZE}},
  {60, 2, {BRONZE, WRITING}},
  {80, 2, {SAILING, WRITING}},
  {90, 2, {COINAGE, SAILING}},
};
static Tribe tribes[5];

static void still_to_learn(int tech, unsigned known, Plan *plan) {
  if ((known | plan->listed) >> tech & 1) return;
  for (int i = 0; i < techs[tech].count; i++) still_to_learn(techs[tech].needs[i], known, plan);
  plan->listed |= 1u << tech;
  plan->steps[plan->count++] = tech;
}

static void take_turn(Tribe *tribe) {
  Plan plan;
  plan.count = 0;
  plan.listed = 0;
  still_to_learn(tribe->goal, tribe->known, &plan);
  if (plan.count == 0) {
    tribe->goal = 4 + random_below(6);
    if (tribe->known >> BANKING & 1) tribe->known = 0;
    return;
  }
  tribe->science += 5 + random_below(20);
  int left = 0;
  for (int i = 0; i < plan.count; i++) left += techs[plan.steps[i]].cost;
  tally(left);
  int next = plan.steps[0];
  if (tribe->science >= techs[next].cost) {
    tribe->science -= techs[next].cost;
    tribe->known |= 1u << next;
  }
}

int run(void) {
  seed = 17160;
  checksum = 0;
  for (int i = 0; i < 5; i++) tribes[i].goal = 5 + i;
  for (int turn = 0; turn < 200; turn++)
    for (int i = 0; i < 5; i++) take_turn(&tribes[i]);
  return checksum;
}
