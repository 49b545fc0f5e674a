/* The twin of turtle_robot.ce. */
#include <stdbool.h>

enum { ORDERS = 16 };
typedef enum { WALK, TURN, JUMP, DIG, REST } Op;
typedef struct {
    Op op;
    union {
        int steps;
        bool clockwise;
        struct { int x, y; };
        struct { int depth, reward; };
    };
} Order;
typedef struct { int x, y, facing, charge, gold; } Robot;

static const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};
static Order plan[ORDERS];
static int seed = 7;

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static void next_order(Order *order) {
    int r = next_random(), pick = r & 7;
    if (pick < 3) {
        order->op = WALK;
        order->steps = (r >> 3 & 7) + 1;
    } else if (pick < 5) {
        order->op = TURN;
        order->clockwise = (r & 8) != 0;
    } else if (pick == 5) {
        order->op = JUMP;
        order->x = r >> 3 & 63;
        order->y = r >> 6 & 63;
    } else if (pick == 6) {
        order->op = DIG;
        order->depth = r >> 3 & 3;
        order->reward = r >> 5 & 31;
    } else {
        order->op = REST;
    }
}

static int cost(const Robot *robot, const Order *order) {
    switch (order->op) {
    case WALK: return order->steps;
    case JUMP: return (__builtin_abs(order->x - robot->x) + __builtin_abs(order->y - robot->y)) >> 2;
    case DIG: return 2 + order->depth * 3;
    case TURN: return 1;
    default: return 0;
    }
}

static void obey(Robot *robot, const Order *order) {
    switch (order->op) {
    case WALK:
        robot->x = (robot->x + DX[robot->facing] * order->steps) & 63;
        robot->y = (robot->y + DY[robot->facing] * order->steps) & 63;
        break;
    case TURN:
        robot->facing = (robot->facing + (order->clockwise ? 1 : 3)) & 3;
        break;
    case JUMP:
        robot->x = order->x;
        robot->y = order->y;
        break;
    case DIG:
        if (((robot->x ^ robot->y) & 3) <= order->depth) robot->gold += order->reward;
        break;
    case REST:
        robot->charge = robot->charge + 30 < 100 ? robot->charge + 30 : 100;
        break;
    }
}

static void take_turn(Robot *robot) {
    for (int i = 0; i < ORDERS; i++) next_order(&plan[i]);
    for (int i = 0; i < ORDERS; i++) {
        int price = cost(robot, &plan[i]);
        if (price > robot->charge) continue;
        robot->charge -= price;
        obey(robot, &plan[i]);
    }
}

int run(void) {
    Robot robot = {32, 32, 0, 100, 0};
    for (int turn = 0; turn < 600; turn++) take_turn(&robot);
    return robot.gold * 4096 + robot.x * 64 + robot.y;
}
