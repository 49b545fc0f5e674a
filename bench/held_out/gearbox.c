/* The twin of gearbox.ce. */
enum { WHEELS = 6 };
typedef struct { int teeth, pinion, angle; } Wheel;
static Wheel wheels[WHEELS];

static int gcd(int x, int y) {
    while (y != 0) {
        int rest = x % y;
        x = y;
        y = rest;
    }
    return x;
}

static int turn(int carry) {
    for (int i = 0; i < WHEELS && carry > 0; i++) {
        Wheel *wheel = &wheels[i];
        int moved = wheel->angle + carry;
        wheel->angle = moved % wheel->teeth;
        carry = moved / wheel->teeth * wheel->pinion;
    }
    return carry;
}

int run(void) {
    for (int i = 0; i < WHEELS; i++) wheels[i] = (Wheel){23 + i * 7, 8 + i * 2, 0};
    int sum = 0;
    for (int front = 20; front < 70; front++) {
        for (int rear = 11; rear < 51; rear++) {
            int driven = front * (rear + 17), common = gcd(driven, rear * 12);
            sum += turn(driven / common) + rear * 12 / common;
        }
    }
    for (int i = 0; i < WHEELS; i++) sum = (sum * 61 + wheels[i].angle) % 999983;
    return sum;
}
