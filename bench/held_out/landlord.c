/* The twin of landlord.ce. */
#include <stdbool.h>
#include <stddef.h>

enum { SQUARES = 30, MAX_SEATS = 5 };
typedef enum { STREET, TAX, FERRY, JAIL, PARK } Kind;
typedef struct { int at, cash, jailed; } Player;
typedef struct { int price, houses; Player *owner; } Street;
typedef struct {
    Kind kind;
    union {
        Street street;
        struct { int to, fare; } ferry;
        int percent, turns;
    };
} Square;

static Square board[SQUARES];
static Player players[MAX_SEATS];
static int pot, seed = 31;
static bool doubled;

static int min(int a, int b) { return a < b ? a : b; }

static int die(void) {
    seed = seed * 171 % 30269;
    return seed % 6 + 1;
}

static int toss(void) {
    int first = die(), second = die();
    doubled = first == second;
    return first + second;
}

static Square make_square(int i) {
    if (i == 10) return (Square){JAIL, .turns = 2};
    if (i % 15 == 0) return (Square){.kind = PARK};
    if (i % 7 == 4) return (Square){TAX, .percent = 5 + i / 6};
    if (i % 8 == 6) return (Square){FERRY, .ferry = {(i + 11) % SQUARES, 15}};
    return (Square){STREET, .street = {60 + i / 3 * 30, 0, NULL}};
}

static void pay_rent(Player *player, const Street *street) {
    int rent = min(street->price * (street->houses + 1) / 10, player->cash);
    player->cash -= rent;
    street->owner->cash += rent;
}

static void visit_street(Player *player, Street *street) {
    if (!street->owner) {
        if (player->cash < street->price) return;
        player->cash -= street->price;
        street->owner = player;
    } else if (street->owner != player) {
        pay_rent(player, street);
    } else if (street->houses < 4 && player->cash > street->price) {
        player->cash -= street->price / 2;
        street->houses++;
    }
}

static void land(Player *player) {
    Square *square = &board[player->at];
    int due = 0;
    switch (square->kind) {
    case STREET:
        visit_street(player, &square->street);
        break;
    case TAX:
        due = player->cash * square->percent / 100;
        break;
    case FERRY:
        due = min(square->ferry.fare, player->cash);
        player->at = square->ferry.to;
        break;
    case JAIL:
        player->jailed = square->turns;
        break;
    case PARK:
        player->cash += pot;
        pot = 0;
        break;
    }
    player->cash -= due;
    pot += due;
}

static void take_turn(Player *player) {
    int steps = toss();
    if (player->jailed > 0 && !doubled) {
        player->jailed--;
        return;
    }
    player->jailed = 0;
    if (player->at + steps >= SQUARES) player->cash += 100;
    player->at = (player->at + steps) % SQUARES;
    land(player);
}

static int worth(const Player *player) {
    int sum = player->cash;
    for (const Square *square = board; square < board + SQUARES; square++)
        if (square->kind == STREET && square->street.owner == player)
            sum += square->street.price + square->street.houses * 50;
    return sum;
}

static int play(int seats) {
    for (int i = 0; i < SQUARES; i++) board[i] = make_square(i);
    pot = 0;
    for (int i = 0; i < seats; i++) players[i] = (Player){0, 800, 0};
    for (int turn = 0; turn < 300; turn++) take_turn(&players[turn % seats]);
    int most = 0;
    for (int i = 0; i < seats; i++) {
        int coins = worth(&players[i]);
        if (coins > most) most = coins;
    }
    return most;
}

int run(void) {
    int checksum = 0;
    for (int game = 0; game < 10; game++) checksum = (checksum * 31 + play(2 + game % 4)) % 1000003;
    return checksum;
}
