/* The twin of library_cart.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 42991;
static int rnd(int n) {
  seed = (seed * 8549 + 15817) & 65535;
  return (seed * n) >> 16;
}

static const struct { const char *name; int number; } SUBJECTS[] = {
  {"Stars", 520}, {"Beetles", 595}, {"Bread", 641}, {"Bridges", 624}, {"Kites", 796}, {"Ghosts", 133}};
static const char *const OPENERS[] = {"The Book of", "A Year of", "Little", "All About", "The Secret"};
static const char *const AUTHORS[] = {
  "Mina Okafor", "Tom Vale", "Ida May Birch", "Leo Strand", "Una Petrov", "J. R. Hale"};
static const char *const READERS[] = {"ash", "bea", "cal", "dot", "eli"};

typedef struct { char title[24], mark[12]; int subject; } Book;
typedef struct { Book *book; int reader, due, back; } Loan;
typedef struct { Book *books[60]; int count; } Shelf;
static Book books[60];
static Shelf shelves[10];
static Loan loans[60];
static int loan_count, fines[5];
static char line[64];

static void catalogue(Book *book, int copy) {
  book->subject = rnd(6);
  put(put(put(book->title, PICK(OPENERS)), " "), SUBJECTS[book->subject].name);
  const char *surname = PICK(AUTHORS), *filed = after(book->title, "The ");
  for (const char *p = surname; *p; p++)
    if (*p == ' ') surname = p + 1;
  if (!filed) filed = after(book->title, "A ");
  if (!filed) filed = book->title;
  char *p = put(put_number(book->mark, SUBJECTS[book->subject].number), " ");
  for (int i = 0; i < 3; i++) *p++ = upper(surname[i]);
  *p++ = ' ';
  *p++ = lower(*filed);
  put_number(p, copy);
}

static void shelve(Book *book) {
  int digit = book->mark[0] - '0', place = 0;
  Shelf *s = &shelves[digit];
  while (place < s->count && compare(s->books[place]->mark, book->mark) <= 0) place++;
  for (int i = s->count++; i > place; i--) s->books[i] = s->books[i - 1];
  s->books[place] = book;
  put_number(put(put_number(put(put(line, book->mark), " to shelf "), digit), "00, place "), place + 1);
  show(line);
}

static void lend(int reader, int subject, int day) {
  if (fines[reader] > 12) {
    put_number(put(put(line, READERS[reader]), " pays "), fines[reader]);
    show(line);
    fines[reader] = 0;
  }
  Shelf *s = &shelves[SUBJECTS[subject].number / 100];
  int at = 0;
  while (at < s->count && s->books[at]->subject != subject) at++;
  if (at == s->count) {
    char *p = put(line, "Nothing on ");
    for (const char *c = SUBJECTS[subject].name; *c; c++) *p++ = lower(*c);
    put(p, " today");
  } else {
    Book *book = s->books[at];
    for (s->count--; at < s->count; at++) s->books[at] = s->books[at + 1];
    loans[loan_count++] = (Loan){book, reader, day + 4, day + 1 + rnd(8)};
    put(put(put(line, READERS[reader]), " borrows "), book->title);
  }
  show(line);
}

int run(void) {
  for (int copy = 0; copy < 60; copy++) {
    catalogue(&books[copy], copy);
    shelve(&books[copy]);
  }
  for (int day = 0; day < 100; day++) {
    int kept = 0;
    for (int i = 0; i < loan_count; i++) {
      Loan *loan = &loans[i];
      if (loan->back != day) loans[kept++] = *loan;
      else {
        if (day > loan->due) fines[loan->reader] += (day - loan->due) * 2;
        shelve(loan->book);
      }
    }
    loan_count = kept;
    for (int visit = 0; visit < 6; visit++) {
      int reader = rnd(5);
      lend(reader, rnd(6), day);
    }
  }
  return check;
}
