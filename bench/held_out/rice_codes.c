/* The twin of rice_codes.ce. */
enum { FRAMES = 400 };
static unsigned char bytes[FRAMES];
static int size, pending, count, position;
static int seed = 77, wheel, checksum;

static void tape_write(int value, int width) {
    pending = pending << width | value;
    count += width;
    while (count >= 8) {
        count -= 8;
        bytes[size++] = pending >> count;
        pending &= (1 << count) - 1;
    }
}

static int tape_read(int width) {
    while (count < width) {
        pending = pending << 8 | bytes[position++];
        count += 8;
    }
    count -= width;
    int value = pending >> count;
    pending &= (1 << count) - 1;
    return value;
}

static void tape_rewind(void) {
    if (count > 0) tape_write(0, 8 - count);
    position = 0;
}

static void tape_erase(void) { size = pending = count = 0; }

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static void save(int change) {
    int folded = change < 0 ? -change * 2 - 1 : change * 2;
    for (int ones = folded >> 2; ones > 0; ones--) tape_write(1, 1);
    tape_write(folded & 3, 3);
}

static int load(void) {
    int ones = 0;
    while (tape_read(1) == 1) ones++;
    int folded = ones << 2 | tape_read(2);
    return (folded & 1) == 1 ? -((folded + 1) >> 1) : folded >> 1;
}

int run(void) {
    for (int lap = 0; lap < 12; lap++) {
        tape_erase();
        for (int i = 0; i < FRAMES; i++) save((next_random() & 15) - 8);
        tape_rewind();
        for (int i = 0; i < FRAMES; i++) {
            wheel += load();
            checksum = (checksum * 3 + wheel) & 0xFFFFF;
        }
        checksum += size;
    }
    return checksum;
}
