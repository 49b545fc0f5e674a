/* The twin of canal_locks.ce. */
#include <stdbool.h>

enum { BASINS = 24 };
static float depths[BASINS];
static bool gates[BASINS - 1];

static float settle(void) {
    float moved = 0;
    for (int i = 0; i < BASINS - 1; i++) {
        if (!gates[i]) continue;
        float flow = (depths[i] - depths[i + 1]) / 4;
        depths[i] -= flow;
        depths[i + 1] += flow;
        moved += __builtin_fabsf(flow);
    }
    return moved;
}

int run(void) {
    for (int i = 0; i < BASINS; i++) depths[i] = 20 + (i * 13 & 31);
    float power = 0;
    int barges = 0;
    for (int hour = 0; hour < 300; hour++) {
        int gate = hour * 7 & 31;
        if (gate < BASINS - 1) gates[gate] = !gates[gate];
        depths[hour & 15] += 3;
        depths[BASINS - 1] = 12;
        power += settle() * 0.8f;
        for (int i = 0; i < BASINS; i++)
            if (depths[i] > 45) barges++;
    }
    return (int)(power * 16) + barges * 1000 + (int)(depths[7] * 100);
}
