/* The twin of memo.ce. */

static const int COINS[] = {1, 2, 5, 10, 20, 50};
static int memo[80][6];

static int ways(int amount, int coin) {
    if (amount == 0) return 1;
    if (amount < 0 || coin == 6) return 0;
    if (memo[amount][coin] >= 0) return memo[amount][coin];
    return memo[amount][coin] = (ways(amount - COINS[coin], coin) + ways(amount, coin + 1)) & 0xFFFFF;
}

int run(void) {
    int check = 0;
    for (int amount = 60; amount < 80; amount += 2) {
        for (int i = 0; i < 80; i++)
            for (int j = 0; j < 6; j++) memo[i][j] = -1;
        check += ways(amount, 0);
    }
    return check;
}
