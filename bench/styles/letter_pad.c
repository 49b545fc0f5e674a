/* The twin of letter_pad.ce. */
#include <stdbool.h>
#include <stdint.h>

static uint16_t seed = 0x1E77;

static int roll(int n) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    seed ^= seed << 8;
    return (seed * n) >> 16;
}

typedef struct { int length; char letters[23]; } Line;
static const Line WORDS[] = {{5, "dear "}, {7, "friend "},   {4, "the "},  {8, "turnips "},
                             {4, "are "},  {9, "splendid "}, {5, "come "}, {5, "soon "}};
enum { PAGE_WIDTH = 22, LIMIT = 120, HISTORY = 16 };
enum { TYPED, ERASED };
typedef struct { int action, at, count; char gone[8]; } Edit;
static char letter[160];
static Line lines[24];
static Edit history[HISTORY];
static int size, top, edits;

static void insert(int at, const char* piece, int count) {
    for (int i = size - 1; i >= at; i--) letter[i + count] = letter[i];
    for (int i = 0; i < count; i++) letter[at + i] = piece[i];
    size += count;
}

static void erase(int at, int count) {
    size -= count;
    for (int i = at; i < size; i++) letter[i] = letter[i + count];
}

static Edit* remember(int action, int at, int count) {
    Edit* edit = &history[top++ & (HISTORY - 1)];
    if (edits < HISTORY) edits++;
    edit->action = action;
    edit->at = at;
    edit->count = count;
    return edit;
}

static void undo(void) {
    if (edits == 0) return;
    edits--;
    const Edit* edit = &history[--top & (HISTORY - 1)];
    if (edit->action == TYPED) erase(edit->at, edit->count);
    else insert(edit->at, edit->gone, edit->count);
}

static void copy_line(Line* line, int start, int end) {
    line->length = end - start;
    for (int i = 0; i < line->length; i++) line->letters[i] = letter[start + i];
}

static int wrap(void) {
    int count = 0, start = 0;
    while (size - start > PAGE_WIDTH) {
        int end = start + PAGE_WIDTH;
        while (end > start && letter[end] != ' ') end--;
        if (end == start) end = start + PAGE_WIDTH;
        copy_line(&lines[count++], start, end);
        start = letter[end] == ' ' ? end + 1 : end;
    }
    copy_line(&lines[count++], start, size);
    return count;
}

static void press(void) {
    int button = roll(8), at = roll(size + 1);
    if (button == 0) undo();
    else if (button < 5 && size < LIMIT) {
        const Line* word = &WORDS[roll(8)];
        insert(at, word->letters, word->length);
        remember(TYPED, at, word->length);
    } else {
        int count = 1 + roll(6);
        if (count > size - at) count = size - at;
        Edit* edit = remember(ERASED, at, count);
        for (int i = 0; i < count; i++) edit->gone[i] = letter[at + i];
        erase(at, count);
    }
}

int run(void) {
    int check = 0;
    for (int n = 0; n < 400; n++) {
        press();
        for (int i = 0, count = wrap(); i < count; i++) check = (check * 3 + lines[i].length) & 0xFFFFF;
    }
    return check;
}
