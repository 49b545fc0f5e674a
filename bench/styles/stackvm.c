/* The twin of stackvm.ce. */
typedef enum { PUSH, LOAD, STORE, DUP, JMP, JNZ, HALT, ADD, MUL, AND, SHR, EQ } Op;
enum { N, STEPS };
typedef struct { Op op; int arg; } Instruction;

static const Instruction CODE[] = {
    {LOAD, N}, {PUSH, 1}, {EQ, 0}, {JNZ, 25},
    {LOAD, STEPS}, {PUSH, 1}, {ADD, 0}, {STORE, STEPS},
    {LOAD, N}, {DUP, 0}, {PUSH, 1}, {AND, 0}, {JNZ, 17},
    {PUSH, 1}, {SHR, 0}, {STORE, N}, {JMP, 0},
    {PUSH, 3}, {MUL, 0}, {PUSH, 1}, {ADD, 0}, {STORE, N}, {JMP, 0},
    {PUSH, 0}, {HALT, 0},
    {LOAD, STEPS}, {HALT, 0},
};

static int execute(const Instruction *code, int *vars) {
    int stack[16], *sp = stack, pc = 0;
    for (;;) {
        const Instruction *ins = &code[pc++];
        switch (ins->op) {
        case PUSH: *sp++ = ins->arg; break;
        case LOAD: *sp++ = vars[ins->arg]; break;
        case STORE: vars[ins->arg] = *--sp; break;
        case DUP: sp[0] = sp[-1]; sp++; break;
        case JMP: pc = ins->arg; break;
        case JNZ: if (*--sp) pc = ins->arg; break;
        case HALT: return *--sp;
        case ADD: sp--; sp[-1] += *sp; break;
        case MUL: sp--; sp[-1] *= *sp; break;
        case AND: sp--; sp[-1] &= *sp; break;
        case SHR: sp--; sp[-1] >>= *sp; break;
        case EQ: sp--; sp[-1] = sp[-1] == *sp; break;
        }
    }
}

int run(void) {
    int total = 0;
    for (int n = 1; n <= 80; n++) total += n * execute(CODE, (int[]){n, 0});
    return total;
}
