/* The twin of long_queue.ce. */
static int jobs[2048];
static unsigned head, tail;

int run(void) {
    int total = 0;
    for (int t = 0; t < 1500; t++) jobs[tail++ & 2047] = t & 255;
    for (int t = 0; t < 12000; t++) {
        total = (total + jobs[head++ & 2047]) & 0xFFFF;
        jobs[tail++ & 2047] = total & 255;
    }
    return total;
}
