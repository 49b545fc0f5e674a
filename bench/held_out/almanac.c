/* The twin of almanac.ce. */
#include <stdbool.h>

typedef struct { int year, month, day; } Date;
static const int MONTHS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

static bool leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
static int days_before(int year) { return year * 365 + (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400; }
static int month_length(int year, int month) { return month == 1 && leap(year) ? 29 : MONTHS[month]; }

static Date date_of(int days) {
    int year = days / 365;
    while (days_before(year) > days) year--;
    int day = days - days_before(year), month = 0;
    while (day >= month_length(year, month)) {
        day -= month_length(year, month);
        month++;
    }
    return (Date){year, month, day};
}

static int page(int minutes) {
    int days = minutes / 1440, hour = minutes / 60 % 24;
    Date date = date_of(days);
    int weekday = (days + 6) % 7;
    int moon = minutes % 42524 * 8 / 42524;
    int tide = minutes % 745 / 125;
    int unlucky = weekday == 5 && date.day == 12 ? 1000 : 0;
    return date.year % 100 + date.month * 31 + date.day + hour * moon + tide + minutes % 60 + unlucky;
}

int run(void) {
    int sum = 0;
    for (int i = 0; i < 900; i++) sum = (sum * 31 + page(i * 100003)) % 1000003;
    return sum;
}
