/* The twin of story_flags.ce. */
#include <stdint.h>

static uint16_t seed = 0xACE1;

static int next_random(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    seed ^= seed << 8;
    return seed;
}

static uint8_t flags[8][128], chests[24];

int run(void) {
    int check = 0;
    for (int i = 0; i < 24; i++) chests[i] = i * 5 + (next_random() & 3);
    for (int visit = 0; visit < 150; visit++) {
        int place = next_random() & 7;
        for (int i = 0; i < 24; i++)
            if (flags[place][chests[i]])
                check++;
            else if ((next_random() & 15) == 0)
                flags[place][chests[i]] = 1;
    }
    return check;
}
