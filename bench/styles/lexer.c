/* The twin of lexer.ce. */
#include <stdbool.h>

static const char SOURCE[] =
    "let speed = 12; let lives = 3;\n"
    "while (lives > 0) {\n"
    "  speed = speed + bonus * 25 - drag;\n"
    "  if (speed > 400) { speed = 400; warn(speed, 1); }\n"
    "  if (hit(player, enemy7)) { lives = lives - 1; } else { score = score + 150; }\n"
    "}\n"
    "return score * 10 + lives;";
static const char *const KEYWORDS[] = {"let", "while", "if", "else", "return"};

typedef enum { NUMBER, NAME, KEYWORD, SYMBOL } Kind;
typedef struct { Kind kind; int value; const char *word; } Token; /* A word's value is its length. */
static Token tokens[128];

static bool digit(char c) { return c >= '0' && c <= '9'; }
static bool letter(char c) { return c >= 'a' && c <= 'z'; }

static bool keyword(const char *word, int length) {
    for (int k = 0; k < 5; k++) {
        int i = 0;
        while (i < length && KEYWORDS[k][i] == word[i]) i++;
        if (i == length && !KEYWORDS[k][i]) return true;
    }
    return false;
}

static int tokenize(const char *p) {
    int count = 0;
    while (*p) {
        const char *from = p;
        if (*p == ' ' || *p == '\n') p++;
        else if (digit(*p)) {
            int value = 0;
            while (digit(*p)) value = value * 10 + *p++ - '0';
            tokens[count++] = (Token){NUMBER, value, from};
        } else if (letter(*p)) {
            while (letter(*p) || digit(*p)) p++;
            tokens[count++] = (Token){keyword(from, p - from) ? KEYWORD : NAME, p - from, from};
        } else tokens[count++] = (Token){SYMBOL, *p++, from};
    }
    return count;
}

static int weigh(const Token *token) {
    if (token->kind == NUMBER || token->kind == NAME) return token->value;
    if (token->kind == KEYWORD) return 100;
    return token->value == ';' ? 7 : 1;
}

int run(void) {
    int sum = 0;
    for (int pass = 0; pass < 80; pass++) {
        int count = tokenize(SOURCE);
        for (int i = 0; i < count; i++) sum = (sum * 5 + weigh(&tokens[i])) & 0xFFFFFF;
    }
    return sum;
}
