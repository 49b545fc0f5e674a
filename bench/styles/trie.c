/* The twin of trie.ce. */
#include <stdint.h>

static uint16_t seed = 0xACE1;

static int next_random(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    seed ^= seed << 8;
    return seed;
}

static const char* const WORDS[] = {"sword", "shield", "potion", "arrow",  "helmet", "boots", "cloak", "lantern",
                                    "rope",  "map",    "key",    "coin",   "gem",    "bread", "apple", "wand",
                                    "swamp", "shell",  "pot",    "armour", "help",   "book",  "clock", "land",
                                    "robe",  "mast",   "keep",   "cold",   "gear",   "brick", "ape",   "wall"};

static struct {
    uint8_t next[26], count;
} nodes[160];

static int used;

static int make(void) {
    for (int i = 0; i < 26; i++) nodes[used].next[i] = 0;
    nodes[used].count = 0;
    return used++;
}

int run(void) {
    int check = 0;
    for (int round = 0; round < 6; round++) {
        used = 0;
        make();
        for (int w = 0; w < 32; w++) {
            int n = 0;
            for (const char* p = WORDS[w]; *p; p++) {
                if (!nodes[n].next[*p - 'a']) nodes[n].next[*p - 'a'] = make();
                n = nodes[n].next[*p - 'a'];
                nodes[n].count++;
            }
        }
        for (int i = 0; i < 400; i++) {
            const char* word = WORDS[next_random() & 31];
            int n = 0;
            for (int j = 0; word[j] && j < 2 + (i & 3); j++)
                if (!(n = nodes[n].next[word[j] - 'a'])) break;
            check += n ? nodes[n].count : 0;
        }
    }
    return check;
}
