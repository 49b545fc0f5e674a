/* The twin of reversi.ce. */
#include <stdbool.h>

enum { SIZE = 8 };
static const int DIRECTIONS[8][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
static int board[SIZE][SIZE];

static inline bool inside(int x, int y) { return x >= 0 && x < SIZE && y >= 0 && y < SIZE; }

static inline int captured(int x, int y, const int *direction, int player) {
    int dx = direction[0], dy = direction[1], cx = x + dx, cy = y + dy, count = 0;
    while (inside(cx, cy) && board[cy][cx] == 3 - player) {
        cx += dx;
        cy += dy;
        count++;
    }
    return inside(cx, cy) && board[cy][cx] == player ? count : 0;
}

static void place(int x, int y, int player) {
    for (int d = 0; d < 8; d++) {
        int count = captured(x, y, DIRECTIONS[d], player);
        for (int k = 1; k <= count; k++) board[y + DIRECTIONS[d][1] * k][x + DIRECTIONS[d][0] * k] = player;
    }
    board[y][x] = player;
}

static bool move(int player, int taste) {
    int best = 0, best_x = 0, best_y = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            if (board[y][x] != 0) continue;
            int flips = 0;
            for (int d = 0; d < 8; d++) flips += captured(x, y, DIRECTIONS[d], player);
            if (flips == 0) continue;
            int score = flips * 4 + ((x * 3 + y * 5 + taste) & 7);
            if (score > best) {
                best = score;
                best_x = x;
                best_y = y;
            }
        }
    }
    if (best > 0) place(best_x, best_y, player);
    return best > 0;
}

int run(void) {
    int sum = 0;
    for (int game = 0; game < 3; game++) {
        for (int y = 0; y < SIZE; y++)
            for (int x = 0; x < SIZE; x++) board[y][x] = 0;
        board[3][3] = board[4][4] = 2;
        board[3][4] = board[4][3] = 1;
        for (int player = 1, passes = 0; passes < 2; player = 3 - player)
            passes = move(player, game * 3) ? 0 : passes + 1;
        for (int y = 0; y < SIZE; y++)
            for (int x = 0; x < SIZE; x++) sum = (sum * 3 + board[y][x]) & 0xFFFFF;
    }
    return sum;
}
