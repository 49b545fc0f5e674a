/* The twin of othello.ce. */
#include <stdbool.h>

enum { EMPTY = 0, BLACK = 1, WHITE = -1 };
typedef struct { int x, y; } Point;

static const Point RAYS[8] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
static const int EDGE_BONUS[8] = {4, -2, 1, 0, 0, 1, -2, 4};
static int board[8][8];

static bool inside(int x, int y) { return x >= 0 && x < 8 && y >= 0 && y < 8; }

static int captures(int x, int y, const Point *ray, int side) {
    int count = 0;
    for (x += ray->x, y += ray->y; inside(x, y) && board[y][x] == -side; x += ray->x, y += ray->y) count++;
    return inside(x, y) && board[y][x] == side ? count : 0;
}

static void place(int x, int y, int side) {
    for (const Point *ray = RAYS; ray < RAYS + 8; ray++) {
        int count = captures(x, y, ray, side);
        for (int i = 1; i <= count; i++) board[y + ray->y * i][x + ray->x * i] = side;
    }
    board[y][x] = side;
}

static bool take_turn(int side, int caution) {
    int best_x = -1, best_y = -1, best_merit = 0;
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++) {
            if (board[y][x] != EMPTY) continue;
            int flips = 0;
            for (int r = 0; r < 8; r++) flips += captures(x, y, &RAYS[r], side);
            if (flips == 0) continue;
            int merit = flips + caution * (EDGE_BONUS[x] + EDGE_BONUS[y]);
            if (best_x < 0 || merit > best_merit) {
                best_x = x;
                best_y = y;
                best_merit = merit;
            }
        }
    }
    if (best_x < 0) return false;
    place(best_x, best_y, side);
    return true;
}

static int play(int caution) {
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++) board[y][x] = EMPTY;
    board[3][3] = board[4][4] = WHITE;
    board[3][4] = board[4][3] = BLACK;
    for (int side = BLACK, passes = 0; passes < 2; side = -side)
        passes = take_turn(side, side == BLACK ? caution : 1) ? 0 : passes + 1;
    int black = 0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++) black += board[y][x] == BLACK;
    return black;
}

int run(void) {
    int checksum = 0;
    for (int caution = 0; caution < 3; caution++) checksum = checksum * 100 + play(caution);
    return checksum;
}
