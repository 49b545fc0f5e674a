/* The twin of lighthouse_signals.ce. */
static int seed = 77;

static int roll(int n) {
    seed = (seed * 2053 + 13849) & 65535;
    return (seed * n) >> 16;
}

static const char *const MORSE[26] = {
    ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..", ".---", "-.-", ".-..", "--",
    "-.", "---", ".--.", "--.-", ".-.", "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--.."};
static const char *const WORDS[12] = {"storm", "west", "reef", "keep", "clear", "harbour",
                                      "light", "gale", "anchor", "quay", "fog", "lifting"};
static char letter_of[32];

static char *append(char *to, const char *from) {
    while (*from) *to++ = *from++;
    *to = 0;
    return to;
}

/* A code's key is a 1 followed by a bit for each flash. */
static int read_code(const char **at) {
    int key = 1;
    for (; **at == '.' || **at == '-'; ++*at) key = key * 2 + (**at == '-');
    return key;
}

static int encode(const char *message, char *signal) {
    char *out = signal;
    for (const char *p = message; *p; p++) {
        if (*p == ' ') *out++ = '/';
        else {
            out = append(out, MORSE[*p - 'a']);
            if (p[1] && p[1] != ' ') *out++ = ' ';
        }
    }
    return out - signal;
}

static void decode(const char *signal, char *out) {
    for (;;) {
        char letter = letter_of[read_code(&signal)];
        *out++ = letter ? letter : '?';
        if (!*signal) break;
        if (*signal++ == '/') *out++ = ' ';
    }
    *out = 0;
}

static void through_fog(char *signal) {
    for (; *signal; signal++)
        if (*signal == '-' && roll(12) == 0) *signal = '.';
}

static int mistakes(const char *sent, const char *heard) {
    int wrong = 0;
    for (int i = 0; sent[i]; i++)
        if (sent[i] != heard[i]) wrong += heard[i] == '?' ? 1 : 3;
    return wrong;
}

int run(void) {
    char message[64], signal[256], heard[64];
    int check = 0;
    for (int i = 0; i < 26; i++) {
        const char *code = MORSE[i];
        letter_of[read_code(&code)] = 'a' + i;
    }
    for (int night = 0; night < 60; night++) {
        char *end = message;
        for (int i = 0, n = 3 + roll(4); i < n; i++) {
            if (i) *end++ = ' ';
            end = append(end, WORDS[roll(12)]);
        }
        int size = encode(message, signal);
        through_fog(signal);
        decode(signal, heard);
        check = (check * 17 + size + mistakes(message, heard)) & 0xFFFFF;
    }
    return check;
}
