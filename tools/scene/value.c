#include "scene/value.h"

#include "core/numeric.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_NUMBERS 4
#define DIGITS "0123456789"

typedef struct number_list {
    double numbers[MOST_NUMBERS];
    int count;
    int tight_commas; /* with a digit on both sides, as a decimal comma has */
} number_list;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* strtod also takes hexadecimal, "inf" and "nan", and would read 0x4 as one number. */
static const char *read_decimal(const char *text, double *number)
{
    char copy[400];
    size_t length = strspn(text, DIGITS "+-.eE");
    snprintf(copy, sizeof copy, "%.*s", length < sizeof copy ? (int)length : 0, text);
    char *end = NULL;
    *number = strtod(copy, &end);
    return end == copy ? NULL : text + (end - copy);
}

static const char *read_number(const char *text, double *number)
{
    const char *end = read_decimal(text, number);
    if (end && *skip_blanks(end) == '/') {
        double divisor = 0;
        end = read_decimal(skip_blanks(skip_blanks(end) + 1), &divisor);
        *number = divisor == 0 ? INFINITY : *number / divisor;
    }
    return end && isfinite(*number) ? end : NULL;
}

/* A comment that touches the value is one too, unless it looks like more numbers. */
static bool is_end(const char *text)
{
    return *text == '\0' ||
           ((*text == ';' || *text == '#') && !strchr(DIGITS "+-.", *skip_blanks(text + 1))) ||
           strcmp(text, ";") == 0;
}

static const char *skip_separator(const char *text, number_list *list)
{
    const char *next = skip_blanks(text);
    list->tight_commas += text[0] == ',' && isdigit((unsigned char)text[1]);
    if (*next == ',' || *next == 'x' || *next == 'X')
        return skip_blanks(next + 1);
    return strncmp(next, "×", strlen("×")) == 0 ? skip_blanks(next + strlen("×")) : next;
}

/* Returns NULL, or the text from where it stops making sense. */
static const char *read_numbers(const char *text, number_list *list)
{
    const char *closer = *text == '(' ? ")" : *text == '[' ? "]" : "";
    const char *at = skip_blanks(text + strlen(closer));
    for (;;) {
        double number = 0;
        const char *end = read_number(at, &number);
        if (!end)
            return *at ? at : text;
        if (list->count < MOST_NUMBERS)
            list->numbers[list->count] = number;
        list->count++;

        const char *rest = skip_blanks(end);
        if (strncmp(rest, closer, strlen(closer)) == 0 &&
            is_end(skip_blanks(rest + strlen(closer))))
            return NULL;
        at = skip_separator(end, list);
        if (at == end)
            return *at ? at : text;
    }
}

static bool parse_numbers(const char *name, const tarn_param *row, const char *text,
                          number_list *list, problem *why)
{
    int wanted = (int)row->count;
    const char *junk = read_numbers(text, list);
    if (junk == text)
        return FAIL(why, EXIT_INPUT, "%s is '%.60s', which is not %s", name, text,
                    row->type == TARN_PARAM_COLOR ? "a colour such as #e8442e, or three numbers"
                    : wanted > 1                  ? "a list of finite numbers"
                                                  : "a finite number");
    if (junk)
        return FAIL(why, EXIT_INPUT, "%s is '%.60s', in which '%.40s' is not a finite number", name,
                    text, junk);
    if (list->tight_commas && (list->count != wanted || list->tight_commas != wanted - 1))
        return FAIL(
            why, EXIT_INPUT,
            "%s is '%.60s', which may have a decimal comma: it needs %d number%s, written like 0.5",
            name, text, wanted, wanted > 1 ? "s" : "");
    if (list->count != wanted)
        return FAIL(why, EXIT_INPUT, "%s needs %d number%s, and '%.60s' has %d", name, wanted,
                    wanted > 1 ? "s" : "", text, list->count);
    return true;
}

static bool parse_hex_color(const char *name, const char *text, number_list *list, problem *why)
{
    size_t digits = strspn(text + 1, DIGITS "abcdefABCDEF");
    if ((digits != 3 && digits != 6) || !is_end(skip_blanks(text + 1 + digits)))
        return FAIL(why, EXIT_INPUT, "%s is '%.60s'; a colour has 3 or 6 hex digits, as in #e8442e",
                    name, text);
    size_t width = digits / 3;
    for (size_t i = 0; i < 3; i++) {
        char pair[] = {text[1 + width * i], text[width * (i + 1)], '\0'};
        list->numbers[i] = (double)strtol(pair, NULL, 16) / 255;
    }
    return true;
}

void names_list(const char *const *names, char *text, size_t capacity)
{
    text[0] = '\0';
    for (int i = 0; names[i]; i++) {
        size_t used = strlen(text);
        snprintf(text + used, capacity - used, "%s%s",
                 i == 0         ? ""
                 : names[i + 1] ? ", "
                                : " or ",
                 names[i]);
    }
}

static bool parse_name(const char *name, const char *const *names, const char *text,
                       number_list *list, problem *why)
{
    for (int i = 0; names[i]; i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(text, names[i], length) == 0 && is_end(text + length)) {
            list->numbers[0] = i;
            return true;
        }
    }
    char allowed[256];
    names_list(names, allowed, sizeof allowed);
    return FAIL(why, EXIT_INPUT, "%s is '%.60s'; allowed is %s", name, text, allowed);
}

static bool parse_any(const char *name, const tarn_param *row, const char *text, number_list *list,
                      problem *why)
{
    static const char *const TRUTHS[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};
    if (*text == '\0')
        return FAIL(why, EXIT_INPUT, "%s has no value", name);
    if (row->type == TARN_PARAM_CHOICE)
        return parse_name(name, row->choices, text, list, why);
    if (row->type == TARN_PARAM_BOOL) {
        bool ok = parse_name(name, TRUTHS, text, list, why);
        list->numbers[0] = fmod(list->numbers[0], 2);
        return ok;
    }
    if (row->type == TARN_PARAM_COLOR && *text == '#')
        return parse_hex_color(name, text, list, why);
    return parse_numbers(name, row, text, list, why);
}

bool value_parse(const char *section, const tarn_param *row, const char *text, void *params,
                 problem *why)
{
    char name[96];
    snprintf(name, sizeof name, "%s%s%s", section ? section : "", section ? "." : "", row->key);
    number_list list = {0};
    if (!parse_any(name, row, skip_blanks(text), &list, why))
        return false;

    bool is_float = row->type == TARN_PARAM_FLOAT || row->type == TARN_PARAM_COLOR;
    for (uint32_t i = 0; i < row->count; i++) {
        double number = list.numbers[i];
        bool fits = number >= row->range[0] && number <= row->range[1];
        if (is_float && fabs(number) <= FLT_MAX)
            fits = (float)number >= (float)row->range[0] && (float)number <= (float)row->range[1];
        if (!fits)
            return FAIL(why, EXIT_INPUT, "%s is %.60s; allowed is %.10g to %.10g%s%s", name, text,
                        row->range[0], row->range[1], row->unit[0] ? " " : "", row->unit);
        if (row->type == TARN_PARAM_INT && number != floor(number))
            return FAIL(why, EXIT_INPUT, "%s is %.60s; it must be whole", name, text);
    }
    for (uint32_t i = 0; i < row->count; i++)
        tarn_param_set(row, params, i, list.numbers[i]);
    return true;
}

static void format_number(double value, bool is_double, char *text, size_t capacity)
{
    for (int digits = 6; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, capacity, "%.*g", value == floor(value) ? max_int(digits, 10) : digits,
                 value);
        double read = strtod(text, NULL);
        if (is_double ? read == value : (float)read == (float)value)
            break;
    }
    /* A step reads better as the fraction that it is. */
    double divisor = value > 0 ? round(1 / value) : 0;
    if (is_double && strlen(text) > 12 && divisor > 1 && 1 / divisor == value)
        snprintf(text, capacity, "1/%.17g", divisor);
}

static bool format_hex_color(const tarn_param *row, const void *params, char *text)
{
    unsigned levels[3];
    for (uint32_t i = 0; i < 3; i++) {
        double value = tarn_param_get(row, params, i);
        levels[i] = (unsigned)lround(255 * value);
        if ((float)(levels[i] / 255.0) != (float)value)
            return false;
    }
    snprintf(text, VALUE_TEXT_SIZE, "#%02x%02x%02x", levels[0], levels[1], levels[2]);
    return true;
}

void value_format(const tarn_param *row, const void *params, char text[VALUE_TEXT_SIZE])
{
    double first = tarn_param_get(row, params, 0);
    if (row->type == TARN_PARAM_CHOICE || row->type == TARN_PARAM_BOOL) {
        snprintf(text, VALUE_TEXT_SIZE, "%s",
                 row->choices ? row->choices[(int)first]
                 : first != 0 ? "yes"
                              : "no");
        return;
    }
    if (row->type == TARN_PARAM_COLOR && format_hex_color(row, params, text))
        return;
    size_t used = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        if (i > 0)
            text[used++] = ' ';
        format_number(tarn_param_get(row, params, i),
                      row->type != TARN_PARAM_FLOAT && row->type != TARN_PARAM_COLOR, text + used,
                      VALUE_TEXT_SIZE - used);
        used = strlen(text);
    }
}

/* Levenshtein's, by one row. */
static size_t edit_distance(const char *word, const char *name)
{
    size_t row[64];
    size_t length = strnlen(name, COUNT_OF(row) - 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; word[i] && i < 2 * (size_t)COUNT_OF(row); i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)word[i]) != name[j - 1]);
            size_t skipped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[length];
}

void suggestion_consider(suggestion *best, const char *word, const char *name)
{
    size_t length = strlen(word);
    bool lacks_ending = strncasecmp(word, name, length) == 0 && name[length] == '_';
    size_t distance = lacks_ending ? 1 : edit_distance(word, name);
    if (2 * distance <= strlen(name) + 1 && (!best->name || distance < best->distance))
        *best = (suggestion){name, distance};
}

dotted_name dotted_split(const char *text)
{
    dotted_name it = {0};
    const char *first = text + strcspn(text, ".");
    const char *last = *first ? strrchr(text, '.') : first;
    snprintf(it.kind, sizeof it.kind, "%.*s", (int)(first - text), text);
    if (last > first)
        snprintf(it.name, sizeof it.name, "%.*s", (int)(last - first - 1), first + 1);
    snprintf(it.key, sizeof it.key, "%s", *last ? last + 1 : "");
    return it;
}
