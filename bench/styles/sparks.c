/* The twin of sparks.ce. */
enum { GRAVITY = 6, GROUND = 160 << 4 };
typedef struct { int x, y, vx, vy, life; } Spark;
static Spark sparks[192];

int run(void) {
    int count = 0, glow = 0;
    for (int frame = 0; frame < 160; frame++) {
        for (int i = 0; i < 6; i++)
            sparks[count++] = (Spark){(40 + (frame & 127)) << 4, 60 << 4, (i - 3) * 9 + (frame & 3), -40 - i * 5, 12 + ((frame + i * 3) & 15)};
        int wind = (frame & 15) - 8, kept = 0;
        for (int i = 0; i < count; i++) {
            const Spark *s = &sparks[i];
            Spark next = {s->x + s->vx + wind, s->y + s->vy, s->vx, s->vy + GRAVITY, s->life - 1};
            if (next.life > 0 && next.y < GROUND) sparks[kept++] = next;
        }
        count = kept;
        for (int i = 0; i < count; i++) glow += sparks[i].life + (sparks[i].x >> 8);
    }
    return glow + count;
}
