/* The twin of moon_lander.ce. */
typedef struct { float x, height, fall, drift, fuel; int mass, thrust; } Ship;
static const float GRAVITY = 0.16f;

static int floor_of(float x) {
    int whole = (int)x;
    return whole > x ? whole - 1 : whole;
}

static void fly(Ship *ship) {
    float safe = 1 + ship->height * 0.04f;
    ship->fall += GRAVITY;
    if (ship->fall > safe && ship->fuel > 0) {
        ship->fall -= ship->thrust / (ship->mass + ship->fuel);
        ship->fuel -= 0.5f;
    }
    ship->drift *= 0.98f;
    ship->x += ship->drift;
    ship->height -= ship->fall;
}

static int land(int pilot) {
    Ship ship = {0, 150 + pilot * 5, 0, pilot - 14, 40, 60, 30 + pilot};
    int frames = 0;
    while (ship.height > 0) {
        fly(&ship);
        frames++;
    }
    return frames + floor_of(ship.fuel * 10) + floor_of(ship.fall * 100) + floor_of(__builtin_fabsf(ship.x));
}

int run(void) {
    int sum = 0;
    for (int pilot = 0; pilot < 30; pilot++) sum = (sum * 7 + land(pilot)) & 0xFFFFF;
    return sum;
}
