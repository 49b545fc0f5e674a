/* The twin of circuit.ce. */
#include <stdbool.h>
#include <stdint.h>

enum { BITS = 12, CAPACITY = 128 };
typedef enum { AND, XOR, NAND } Kind;
typedef struct Gate Gate;

typedef struct {
    bool level;
    uint8_t reader_count;
    Gate *readers[2];
} Wire;

struct Gate {
    Kind kind;
    bool waiting;
    Wire *a, *b;
    Wire out;
};

static Gate gates[5 * BITS], *ring[CAPACITY];
static Wire left[BITS], right[BITS], *sum[BITS + 1];
static int gate_count, head, tail, updates;

static void wake(Gate *gate) {
    if (gate->waiting) return;
    gate->waiting = true;
    ring[tail] = gate;
    tail = (tail + 1) & (CAPACITY - 1);
}

static void set(Wire *wire, bool level) {
    if (level == wire->level) return;
    wire->level = level;
    for (int i = 0; i < wire->reader_count; i++) wake(wire->readers[i]);
}

static bool compute(const Gate *gate) {
    switch (gate->kind) {
    case AND: return gate->a->level && gate->b->level;
    case XOR: return gate->a->level != gate->b->level;
    default: return !(gate->a->level && gate->b->level);
    }
}

static Wire *connect(Kind kind, Wire *a, Wire *b) {
    Gate *gate = &gates[gate_count++];
    gate->kind = kind;
    gate->a = a;
    gate->b = b;
    a->readers[a->reader_count++] = gate;
    b->readers[b->reader_count++] = gate;
    wake(gate);
    return &gate->out;
}

static void settle(void) {
    while (head != tail) {
        Gate *gate = ring[head];
        head = (head + 1) & (CAPACITY - 1);
        updates++;
        gate->waiting = false;
        set(&gate->out, compute(gate));
    }
}

static void write_bus(Wire *bus, int value) {
    for (int i = 0; i < BITS; i++) set(&bus[i], (value >> i) & 1);
}

static int read_sum(void) {
    int value = 0;
    for (int i = 0; i <= BITS; i++) {
        if (sum[i]->level) value |= 1 << i;
    }
    return value;
}

int run(void) {
    sum[0] = connect(XOR, &left[0], &right[0]);
    Wire *carry = connect(AND, &left[0], &right[0]);
    for (int bit = 1; bit < BITS; bit++) {
        Wire *half = connect(XOR, &left[bit], &right[bit]);
        sum[bit] = connect(XOR, half, carry);
        Wire *both = connect(NAND, &left[bit], &right[bit]);
        carry = connect(NAND, both, connect(NAND, half, carry));
    }
    sum[BITS] = carry;

    int total = 0;
    for (int n = 0; n < 400; n++) {
        write_bus(left, n * 1237);
        write_bus(right, n * n + 91);
        settle();
        total += read_sum();
    }
    return total + updates;
}
