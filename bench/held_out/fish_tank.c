/* The twin of fish_tank.ce. */
enum { ROOM = 24 };
typedef struct { const char *name; int appetite, adult, lifespan; } Breed;
typedef struct { const Breed *breed; float weight; int age; } Fish;

static const Breed BREEDS[] = {{"guppy", 1, 6, 40}, {"tetra", 2, 11, 60}, {"loach", 3, 19, 90}};
static Fish fish[ROOM];
static int count, hatched, earnings;
static float waste;

static void hatch(void) {
    fish[count++] = (Fish){&BREEDS[hatched % 3], 1, 0};
    hatched++;
}

static void feed(int flakes) {
    int demand = 0;
    for (int i = 0; i < count; i++) demand += fish[i].breed->appetite;
    float share = (float)flakes / demand;
    if (share > 1) share = 1;
    float vigour = waste > 30 ? 0.1f : 0.25f;
    for (int i = 0; i < count; i++) {
        fish[i].weight += fish[i].breed->appetite * share * vigour;
        fish[i].age++;
    }
    waste += demand * share / 8;
}

static void go_to_market(void) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (fish[i].weight >= fish[i].breed->adult) earnings += (int)(fish[i].weight * 3);
        else fish[kept++] = fish[i];
    }
    count = kept;
}

static void pass_day(int day) {
    if (count < ROOM) hatch();
    feed(30 + day % 5 * 8);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (fish[i].age < fish[i].breed->lifespan) fish[kept++] = fish[i];
    count = kept;
    if (day % 7 == 6) go_to_market();
    waste *= day % 10 == 0 ? 0.5f : 0.9f;
}

int run(void) {
    for (int i = 0; i < 9; i++) hatch();
    for (int day = 0; day < 365; day++) pass_day(day);
    return earnings * 1000 + hatched + (int)waste;
}
