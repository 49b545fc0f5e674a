/* The twin of fence_claim.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 8181;
static int check;

static int rnd(int n) {
  seed = (seed * 2861 + 4441) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 19 + v) & 1048575;
}

enum { W = 28, H = 18 };
enum { OPEN, LAND, FENCE };
typedef struct { int x, y, vx, vy; } Ball;

static uint8_t cells[W * H];
static bool reached[W * H];
static uint16_t queue[W * H + 4], trail[W];
static Ball balls[4];
static int ball_count, trail_count, tail, px, py, dx, dy, lives;

static void restart(void) {
  trail_count = 0;
  if (rnd(2) == 0) px = 1 + rnd(W - 2), py = 0, dx = 0, dy = 1;
  else px = 0, py = 1 + rnd(H - 2), dx = 1, dy = 0;
}

static void new_level(int n) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) cells[y * W + x] = x == 0 || y == 0 || x == W - 1 || y == H - 1 ? LAND : OPEN;
  ball_count = n;
  for (int i = 0; i < n; i++) {
    int x = 2 + rnd(W - 4), y = 2 + rnd(H - 4);
    balls[i] = (Ball){x, y, i & 1 ? -1 : 1, 1};
  }
  lives = 5;
  restart();
}

static inline void visit(int i) {
  if (cells[i] == OPEN && !reached[i]) {
    reached[i] = true;
    queue[tail++] = i;
  }
}

static int claim(void) {
  for (int i = 0; i < W * H; i++) reached[i] = false;
  for (int i = 0; i < trail_count; i++) cells[trail[i]] = LAND;
  for (tail = 0; tail < ball_count; tail++) {
    queue[tail] = balls[tail].y * W + balls[tail].x;
    reached[queue[tail]] = true;
  }
  for (int head = 0; head < tail; head++) {
    int at = queue[head];
    visit(at - 1);
    visit(at + 1);
    visit(at - W);
    visit(at + W);
  }
  int land = 0;
  for (int i = 0; i < W * H; i++) {
    if (!reached[i]) cells[i] = LAND;
    land += cells[i] == LAND;
  }
  return land * 100 / (W * H);
}

static void move_ball(Ball *b) {
  if (cells[b->y * W + b->x + b->vx] == LAND) b->vx = -b->vx;
  if (cells[(b->y + b->vy) * W + b->x] == LAND) b->vy = -b->vy;
  if (cells[(b->y + b->vy) * W + b->x + b->vx] == LAND) {
    b->vx = -b->vx;
    b->vy = -b->vy;
  } else {
    b->x += b->vx;
    b->y += b->vy;
  }
}

static void play(void) {
  int percent = 0;
  for (int frame = 0; frame < 500 && lives > 0 && percent < 80; frame++) {
    px += dx;
    py += dy;
    int here = py * W + px;
    if (cells[here] == OPEN) {
      cells[here] = FENCE;
      trail[trail_count++] = here;
    } else if (trail_count) {
      percent = claim();
      restart();
    } else if (px == W - 1 || py == H - 1) restart();
    for (int i = 0; i < ball_count; i++) move_ball(&balls[i]);
    for (int i = 0; i < ball_count; i++)
      if (cells[balls[i].y * W + balls[i].x] == FENCE) {
        for (int j = 0; j < trail_count; j++) cells[trail[j]] = OPEN;
        lives--;
        restart();
        break;
      }
    mix(percent + balls[0].x);
  }
}

int run(void) {
  for (int level = 0; level < 6; level++) {
    new_level(2 + level % 3);
    play();
  }
  return check;
}
