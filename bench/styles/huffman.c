/* The twin of huffman.ce. */
#include <stddef.h>
#include <stdint.h>

enum { SIZE = 3000, SYMBOLS = 64 };

typedef struct Node {
    uint16_t weight;
    uint8_t symbol;
    struct Node *left, *right;
} Node;

typedef struct {
    uint16_t bits, size;
} Code;

static uint8_t bytes[SIZE], packed[SIZE], unpacked[SIZE];
static Node pool[2 * SYMBOLS];
static Code codes[SYMBOLS];
static uint16_t seed = 0xACE1;

static int next_random(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    seed ^= seed << 8;
    return seed;
}

static int crc16(const uint8_t *data, int count) {
    unsigned crc = 0xFFFF;
    for (int i = 0; i < count; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xA001 : crc >> 1;
    }
    return crc;
}

static void sort_by_weight(Node **nodes, int count) {
    for (int i = 1; i < count; i++) {
        Node *node = nodes[i];
        int j = i;
        for (; j > 0 && nodes[j - 1]->weight > node->weight; j--) nodes[j] = nodes[j - 1];
        nodes[j] = node;
    }
}

static Node *build_tree(void) {
    static Node *nodes[2 * SYMBOLS];
    uint16_t counts[SYMBOLS] = {0};
    int first = 0, end = 0;
    for (int i = 0; i < SIZE; i++) counts[bytes[i]]++;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        if (!counts[symbol]) continue;
        pool[end] = (Node){counts[symbol], symbol, NULL, NULL};
        nodes[end] = &pool[end];
        end++;
    }
    while (end - first > 1) {
        sort_by_weight(nodes + first, end - first);
        Node *left = nodes[first++];
        Node *right = nodes[first++];
        pool[end] = (Node){left->weight + right->weight, 0, left, right};
        nodes[end] = &pool[end];
        end++;
    }
    return nodes[first];
}

static void assign_codes(const Node *node, int bits, int size) {
    if (!node->left) {
        codes[node->symbol] = (Code){bits, size};
        return;
    }
    assign_codes(node->left, bits, size + 1);
    assign_codes(node->right, bits | (1 << size), size + 1);
}

static int pack(const Node *tree) {
    unsigned pending = 0;
    int used = 0, count = 0;
    assign_codes(tree, 0, 0);
    for (int i = 0; i < SIZE; i++) {
        const Code *code = &codes[bytes[i]];
        pending |= code->bits << used;
        used += code->size;
        while (used >= 8) {
            packed[count++] = pending;
            pending >>= 8;
            used -= 8;
        }
    }
    if (used > 0) packed[count++] = pending;
    return count;
}

static void unpack(const Node *tree) {
    const Node *node = tree;
    for (int position = 0, count = 0; count < SIZE; position++) {
        node = (packed[position >> 3] >> (position & 7)) & 1 ? node->right : node->left;
        if (!node->left) {
            unpacked[count++] = node->symbol;
            node = tree;
        }
    }
}

int run(void) {
    int total = 0;
    for (int file = 0; file < 3; file++) {
        for (int i = 0; i < SIZE; i++) bytes[i] = next_random() & next_random() & (SYMBOLS - 1);
        const Node *tree = build_tree();
        int size = pack(tree);
        unpack(tree);
        total += size + crc16(packed, size) + crc16(unpacked, SIZE);
    }
    return total;
}
